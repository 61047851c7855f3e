#nullable enable
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>Making and removing Unity's objects, in play mode and in edit mode.</summary>
    internal static class SceneObjects
    {
        internal static GameObject CreateChild(Component parent, string name)
        {
            var child = new GameObject(name) { layer = parent.gameObject.layer };
            child.transform.SetParent(parent.transform, false);
            return child;
        }

        /// <summary>Edit mode refuses Object.Destroy.</summary>
        internal static void Destroy(Object? made)
        {
            if (made == null)
            {
                return;
            }
            if (Application.isPlaying)
            {
                Object.Destroy(made);
            }
            else
            {
                Object.DestroyImmediate(made);
            }
        }
    }
}

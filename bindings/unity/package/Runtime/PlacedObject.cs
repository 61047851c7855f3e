#nullable enable
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>Added to each prefab that stands for an object. Read it in Start or later.</summary>
    [AddComponentMenu(""), DisallowMultipleComponent]
    public sealed class PlacedObject : MonoBehaviour
    {
        /// <summary>The object's level.</summary>
        public int Level { get; internal set; }

        /// <summary>Its id, tile, kind and facing.</summary>
        public WorldObject Record { get; internal set; }
    }
}

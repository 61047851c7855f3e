#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>The prefab of one template, or of one kind of object.</summary>
    [Serializable]
    public sealed class NamedPrefab
    {
        /// <summary>Its name in the config.</summary>
        [field: SerializeField]
        public string Name { get; set; } = "";

        /// <summary>What to place.</summary>
        [field: SerializeField]
        public GameObject? Prefab { get; set; }

        /// <summary>Of two rows with one name, the later counts. A name that the config lacks is most likely misspelt.</summary>
        internal static Dictionary<string, GameObject> Index(NamedPrefab[] rows, string what, Predicate<string> isKnown)
        {
            var prefabs = new Dictionary<string, GameObject>();
            foreach (NamedPrefab row in rows)
            {
                if (row.Prefab != null)
                {
                    prefabs[row.Name] = row.Prefab;
                    if (!isKnown(row.Name))
                    {
                        Debug.LogWarning($"Everdelve: the config has no {what} named \"{row.Name}\"");
                    }
                }
            }
            return prefabs;
        }
    }
}

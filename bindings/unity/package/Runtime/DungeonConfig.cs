#nullable enable
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>A config, as an asset.</summary>
    [CreateAssetMenu(menuName = "Everdelve/Dungeon Config")]
    public sealed class DungeonConfig : ScriptableObject
    {
        /// <summary>A preset, and the keys that override it.</summary>
        [field: SerializeField, TextArea(12, 40)]
        public string Toml { get; set; } = "preset = \"endless\"\n";

        /// <summary>Creates a world, for the caller to dispose.</summary>
        public World CreateWorld(ulong seed) => World.FromToml(Toml, seed);

        /// <summary>The library's message if the text is not a valid config, or else null.</summary>
        public string? FindProblem()
        {
            try
            {
                using var config = new Config(Toml);
                config.Validate();
                return null;
            }
            catch (EverdelveException error)
            {
                return error.Message;
            }
        }
    }
}

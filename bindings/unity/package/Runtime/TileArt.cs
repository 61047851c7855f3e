#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Everdelve.Unity
{
    /// <summary>The pictures of a dungeon. Whatever has none is drawn in a flat colour.</summary>
    [Serializable]
    public sealed class TileArt
    {
        /// <summary>A picture for each tile kind.</summary>
        [field: SerializeField, Tooltip("1 wall, 2 floor, 3 corridor, 4 room, 5 door, 6 room wall, 7 locked door, 8 secret door, and the game's own kinds from 16.")]
        public KindArt[] Kinds { get; set; } = Array.Empty<KindArt>();

        /// <summary>Pictures for all walls, in the order of <see cref="Library.ReadBlobMasks"/>.</summary>
        [field: SerializeField, Tooltip("Optional: the 47 pictures of a blob tileset, which replace those of the wall kinds.")]
        public TileBase?[] BlobWalls { get; set; } = Array.Empty<TileBase>();
    }

    /// <summary>The picture of one tile kind.</summary>
    [Serializable]
    public sealed class KindArt
    {
        /// <summary>The kind's number.</summary>
        [field: SerializeField]
        public byte Kind { get; set; }

        /// <summary>Its picture.</summary>
        [field: SerializeField]
        public TileBase? Tile { get; set; }
    }
}

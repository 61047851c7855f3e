#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>A set of a cell's sides.</summary>
    [Flags]
    public enum Sides
    {
        /// <summary>No side.</summary>
        None = 0,

        /// <summary>Towards lesser y.</summary>
        North = 1 << Direction.North,

        /// <summary>Towards greater x.</summary>
        East = 1 << Direction.East,

        /// <summary>Towards greater y.</summary>
        South = 1 << Direction.South,

        /// <summary>Towards lesser x.</summary>
        West = 1 << Direction.West,

        /// <summary>Towards greater z.</summary>
        Up = 1 << Direction.Up,

        /// <summary>Towards lesser z.</summary>
        Down = 1 << Direction.Down,

        /// <summary>North, east, south and west.</summary>
        Around = Constants.WfcAround,
    }

    /// <summary>A tileset under construction, for <see cref="WfcRules.FromTileset"/>.</summary>
    public sealed unsafe class WfcTileset : NativeObject
    {
        /// <summary>Creates an empty tileset.</summary>
        public WfcTileset()
        {
            EvdWfcTileset tileset;
            Check(evd_wfc_tileset_create(&tileset));
            Own(tileset.Id, static id => evd_wfc_tileset_destroy(new() { Id = id }));
        }

        internal EvdWfcTileset Handle => new() { Id = Id };

        /// <summary>Adds a tile.</summary>
        /// <param name="name">What the other calls know it by.</param>
        /// <param name="symmetry">Its variants: null or "fixed" (1), "X" (1), "I" or "\\" (2), "L", "T" or "R" (4), "F" (8).</param>
        /// <param name="weight">The weight of each variant. 0 means only where forced.</param>
        public WfcTileset AddTile(string name, string? symmetry = null, double weight = 1)
        {
            fixed (byte* tile = Utf8.Encode(name), text = Utf8.Encode(symmetry)) Check(evd_wfc_tileset_add_tile(Handle, tile, text, weight));
            return this;
        }

        /// <summary>Labels one side of an unturned tile with words, read clockwise. It fits the same words in reverse.</summary>
        public WfcTileset SetSocket(string tile, Direction side, string socket)
        {
            fixed (byte* name = Utf8.Encode(tile), text = Utf8.Encode(socket)) Check(evd_wfc_tileset_set_socket(Handle, name, (int)side, text));
            return this;
        }

        /// <summary>Allows a neighbour on one side of a tile. Each is a name, or a name and a turn such as "corner 1".</summary>
        public WfcTileset Allow(string tile, Direction side, string neighbour)
        {
            fixed (byte* name = Utf8.Encode(tile), other = Utf8.Encode(neighbour)) Check(evd_wfc_tileset_allow(Handle, name, (int)side, other));
            return this;
        }

        /// <summary>Gives the sides through which an unturned tile can be walked. Its variants follow.</summary>
        public WfcTileset SetWalkable(string tile, Sides sides)
        {
            fixed (byte* name = Utf8.Encode(tile)) Check(evd_wfc_tileset_set_walkable(Handle, name, (int)sides));
            return this;
        }
    }
}

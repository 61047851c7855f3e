#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    public sealed unsafe partial class World
    {
        /// <summary>Lists the biomes in the config of an endless level, in order of number. A bounded level has none.</summary>
        public ArraySegment<BiomeKind> ReadBiomeKinds(int level, ListBuffer<BiomeKind>? buffer = null) =>
            List(buffer, (Handle, level), static (a, items, capacity, count) =>
                evd_world_read_biome_kinds(a.Handle, a.level, items, capacity, count));

        /// <summary>The number of the biome at a tile, or 0 if the level has none.</summary>
        public byte GetBiome(int level, Point position)
        {
            byte biome;
            Check(evd_world_get_biome(Handle, level, position.X, position.Y, &biome));
            return biome;
        }

        /// <summary>Reads the biome at each tile of an area into a new array.</summary>
        public byte[] ReadBiomes(int level, Area area)
        {
            byte[] biomes = Arguments.Grid<byte>(area.Width, area.Height);
            ReadBiomes(level, area, biomes);
            return biomes;
        }

        /// <summary>Reads the biome at each tile of an area. <paramref name="biomes"/> needs width x height elements.</summary>
        public void ReadBiomes(int level, Area area, Span<byte> biomes)
        {
            fixed (byte* items = biomes) Check(evd_world_read_biomes(Handle, level, &area, items, biomes.Length));
        }

        /// <summary>Lists the landmarks whose boxes overlap an area. It generates nothing.</summary>
        public ArraySegment<Landmark> ReadLandmarks(int level, Area area, ListBuffer<Landmark>? buffer = null) =>
            List(buffer, (Handle, level, area), static (a, items, capacity, count) =>
                evd_world_read_landmarks(a.Handle, a.level, &a.area, items, capacity, count));

        /// <summary>The tile just outside the gate of the landmark with this id.</summary>
        public Point GetLandmarkGate(int level, long id)
        {
            Point gate;
            Check(evd_world_get_landmark_gate(Handle, level, id, &gate));
            return gate;
        }

        /// <summary>The nearest landmark called <paramref name="name"/>, or of any name, or null if there is none.</summary>
        public Landmark? GetNearestLandmark(int level, Point position, string? name = null)
        {
            Landmark landmark;
            fixed (byte* text = Utf8.Encode(name))
            {
                return Check(evd_world_get_nearest_landmark(Handle, level, position.X, position.Y, text, &landmark)) == Status.Ok ? landmark : null;
            }
        }

        /// <summary>The nearest tile of a biome, which may be wall, or null if there is none.</summary>
        public Point? GetNearestBiome(int level, Point position, string name)
        {
            Point tile;
            fixed (byte* text = Utf8.Encode(name))
            {
                return Check(evd_world_get_nearest_biome(Handle, level, position.X, position.Y, text, &tile)) == Status.Ok ? tile : null;
            }
        }

        /// <summary>The nearest exit or entrance as it is now, or null if there is none.</summary>
        public WorldObject? GetNearestStairs(int level, Point position, ObjectKind kind = ObjectKind.Exit)
        {
            WorldObject stairs;
            return Check(evd_world_get_nearest_stairs(Handle, level, position.X, position.Y, (int)kind, &stairs)) == Status.Ok ? stairs : null;
        }
    }
}

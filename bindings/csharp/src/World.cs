#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>
    /// The levels that one seed and one config give. They are generated as they are read. x grows right, y grows down,
    /// and grids are row-major.
    /// </summary>
    public sealed unsafe partial class World : NativeObject
    {
        /// <summary>Creates a world from a copy of <paramref name="config"/>.</summary>
        public World(Config config, ulong seed)
        {
            EvdWorld world;
            Arguments.NotNull(config, nameof(config)).Check(evd_world_create(config.Handle, seed, &world));
            Own(world);
        }

        private World(EvdWorld world) => Own(world);

        /// <summary>What only a patch can change about it.</summary>
        public WorldInfo Info
        {
            get
            {
                WorldInfo info;
                Check(evd_world_get_info(Handle, &info));
                return info;
            }
        }

        /// <summary>A hash of the seed, the config and the generator's version. Equal ones generate the same levels.</summary>
        public ulong Fingerprint
        {
            get
            {
                ulong fingerprint;
                Check(evd_world_get_fingerprint(Handle, &fingerprint));
                return fingerprint;
            }
        }

        /// <summary>The native memory that it uses now.</summary>
        public MemoryUse Memory
        {
            get
            {
                MemoryUse memory;
                Check(evd_world_get_memory(Handle, &memory));
                return memory;
            }
        }

        private EvdWorld Handle => new() { Id = Id };

        /// <summary>Creates a world from a config's TOML, such as <c>preset = 'cave'</c>.</summary>
        public static World FromToml(string? toml, ulong seed)
        {
            using var config = new Config(toml);
            return new World(config, seed);
        }

        /// <summary>Creates a world from exactly the bytes of a save.</summary>
        public static World Load(ReadOnlySpan<byte> save)
        {
            Library.CheckVersion();
            EvdWorld world;
            fixed (byte* bytes = save) Library.Check(evd_world_load(bytes, save.Length, &world));
            return new World(world);
        }

        /// <summary>Creates a world from a save file.</summary>
        public static World LoadFile(string path)
        {
            Library.CheckVersion();
            EvdWorld world;
            fixed (byte* text = Utf8.Encode(path)) Library.Check(evd_world_load_file(text, &world));
            return new World(world);
        }

        /// <summary>Takes one consistent snapshot. Equal states give equal bytes, on every platform.</summary>
        public byte[] Save() => List<byte, EvdWorld>(null, Handle, evd_world_save).ToArray();

        /// <summary>Saves to a file, atomically. Its folder must exist.</summary>
        public void SaveFile(string path)
        {
            fixed (byte* text = Utf8.Encode(path)) Check(evd_world_save_file(Handle, text));
        }

        /// <summary>Reads the game's own block of the save, which is empty at first.</summary>
        public byte[] GetGameData() => List<byte, EvdWorld>(null, Handle, evd_world_get_game_data).ToArray();

        /// <summary>Replaces the game's own block, which is saved and loaded with the world.</summary>
        public void SetGameData(ReadOnlySpan<byte> data)
        {
            fixed (byte* bytes = data) Check(evd_world_set_game_data(Handle, bytes, data.Length));
        }

        /// <summary>Copies the config that it was created with, for the caller to dispose.</summary>
        public Config CopyConfig()
        {
            EvdConfig config;
            Check(evd_world_copy_config(Handle, &config));
            return new Config(config);
        }

        /// <summary>Replaces the cap that <c>cache_mib</c> gave, and evicts down to it. It changes no result.</summary>
        public void SetCacheLimit(ulong bytes) => Check(evd_world_set_cache_limit(Handle, bytes));

        /// <summary>Lists the tile kinds in order of number, the built-in ones included.</summary>
        public TileKindInfo[] ReadTileKinds() => ReadTileKinds(null).ToArray();

        /// <summary>The same list, in a buffer of yours.</summary>
        public ArraySegment<TileKindInfo> ReadTileKinds(ListBuffer<TileKindInfo>? buffer) =>
            List(buffer, Handle, static (world, items, capacity, count) => evd_world_read_tile_kinds(world, items, capacity, count));

        /// <summary>Lists the object kinds in order of number, the built-in ones included.</summary>
        public ObjectKindInfo[] ReadObjectKinds() => List<ObjectKindInfo, EvdWorld>(null, Handle, evd_world_read_object_kinds).ToArray();

        /// <summary>Gives it the new kinds of <paramref name="config"/>, and its names, costs and looks for known ones, so that a patch reaches old saves.</summary>
        public void AddKinds(Config config) =>
            Check(Arguments.NotNull(config, nameof(config)).Check(evd_world_add_kinds(Handle, config.Handle)));

        /// <summary>
        /// Takes the kinds as <see cref="AddKinds"/> does, and lets <paramref name="config"/> generate the levels from
        /// <paramref name="first"/> on that a save would hold nothing of. Returns the first of them, for peers to pass.
        /// </summary>
        public int Patch(Config config, int first = 0)
        {
            int applied;
            Check(Arguments.NotNull(config, nameof(config)).Check(evd_world_patch(Handle, config.Handle, first, &applied)));
            return applied;
        }

        private void Own(EvdWorld world) => Own(world.Id, static id => evd_world_destroy(new() { Id = id }));
    }
}

#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>
    /// Rules for wave function collapse. They never change. For a tileset, an id is the index of a variant; for a
    /// sample, it is one of the sample's values.
    /// </summary>
    public sealed unsafe class WfcRules : NativeObject
    {
        private WfcRules(Status created, EvdWfcRules rules)
        {
            Check(created);
            Own(rules.Id, static id => evd_wfc_rules_destroy(new() { Id = id }));
        }

        /// <summary>Their size and kind.</summary>
        public WfcRulesInfo Info
        {
            get
            {
                WfcRulesInfo info;
                Check(evd_wfc_rules_get_info(Handle, &info));
                return info;
            }
        }

        internal EvdWfcRules Handle => new() { Id = Id };

        /// <summary>Reads a tileset XML in the format of mxgmn/WaveFunctionCollapse, or one of its subsets.</summary>
        public static WfcRules FromXml(string xml, string? subset = null)
        {
            Library.CheckVersion();
            EvdWfcRules rules;
            fixed (byte* text = Utf8.Encode(xml), name = Utf8.Encode(subset)) return new(evd_wfc_rules_from_xml(text, name, &rules), rules);
        }

        /// <summary>Reads a TOML tileset, or one of its subsets.</summary>
        public static WfcRules FromToml(string toml, string? subset = null)
        {
            Library.CheckVersion();
            EvdWfcRules rules;
            fixed (byte* text = Utf8.Encode(toml), name = Utf8.Encode(subset)) return new(evd_wfc_rules_from_toml(text, name, &rules), rules);
        }

        /// <summary>Makes rules from a tileset as it now stands.</summary>
        public static WfcRules FromTileset(WfcTileset tileset)
        {
            EvdWfcRules rules;
            return new(Arguments.NotNull(tileset, nameof(tileset)).Check(evd_wfc_rules_from_tileset(tileset.Handle, &rules)), rules);
        }

        /// <summary>Learns the overlapping model from a grid of values.</summary>
        /// <param name="values">The sample, row by row: at most 512 x 512.</param>
        /// <param name="width">The length of a row.</param>
        /// <param name="patternSize">From 1 to 8: every square of a result with this side occurs in the sample.</param>
        /// <param name="symmetry">1 learns the sample as it is, 2 adds its mirror image, 4 its rotations, and 8 both.</param>
        /// <param name="options">How to read the sample.</param>
        public static WfcRules FromSample(
            ReadOnlySpan<ushort> values, int width, int patternSize = 3, int symmetry = 8, WfcSampleOptions options = WfcSampleOptions.Periodic)
        {
            EvdWfcSampleQuery query = SampleQuery(patternSize, symmetry, options);
            EvdWfcRules rules;
            fixed (ushort* items = values) return new(evd_wfc_rules_from_sample(items, values.Length, width, &query, &rules), rules);
        }

        /// <summary>As <see cref="FromSample"/>, from text with a row on each line. The ids are its characters.</summary>
        public static WfcRules FromText(
            string sample, int patternSize = 3, int symmetry = 8, WfcSampleOptions options = WfcSampleOptions.Periodic)
        {
            EvdWfcSampleQuery query = SampleQuery(patternSize, symmetry, options);
            EvdWfcRules rules;
            fixed (byte* text = Utf8.Encode(sample)) return new(evd_wfc_rules_from_text(text, &query, &rules), rules);
        }

        /// <summary>Lists what each id of a tileset stands for, in order of id.</summary>
        public WfcVariant[] ReadVariants() => List<WfcVariant, EvdWfcRules>(null, Handle, evd_wfc_rules_read_variants).ToArray();

        /// <summary>The name of the tile with this index.</summary>
        public string GetTileName(int tile) =>
            Utf8.Decode(List<byte, (EvdWfcRules, int)>(null, (Handle, tile), static (a, text, capacity, count) =>
                evd_wfc_rules_get_tile_name(a.Item1, a.Item2, text, capacity, count)));

        /// <summary>The ids of all variants of a tile, for "corner", or of one, for "corner 1", or of a sample's character.</summary>
        public ushort[] FindIds(string name) =>
            List<ushort, (EvdWfcRules, byte[]?)>(null, (Handle, Utf8.Encode(name)), static (a, items, capacity, count) =>
            {
                fixed (byte* text = a.Item2) return evd_wfc_rules_find_ids(a.Item1, text, items, capacity, count);
            }).ToArray();

        /// <summary>Lists the ids that may stand on one side of a tileset's variant.</summary>
        public ArraySegment<ushort> ReadNeighbours(ushort id, Direction side, ListBuffer<ushort>? buffer = null) =>
            List(buffer, (Handle, id, side), static (a, items, capacity, count) =>
                evd_wfc_rules_read_neighbours(a.Handle, a.id, (int)a.side, items, capacity, count));

        /// <summary>Solves into a new array, and throws with the reason if there is no result.</summary>
        public ushort[] Solve(WfcQuery query)
        {
            ushort[] ids = Arguments.Grid<ushort>(Arguments.NotNull(query, nameof(query)).Width, query.Height, query.Depth);
            Status outcome = TrySolve(query, ids);
            return outcome == Status.Ok ? ids : throw Library.Failure(outcome);
        }

        /// <summary>
        /// Writes the id of cell x, y, z at (z * height + y) * width + x. Returns <see cref="Status.Ok"/>, or else
        /// <see cref="Status.Impossible"/> or <see cref="Status.BudgetSpent"/>, which <see cref="Library.LastMessage"/> explains.
        /// </summary>
        public Status TrySolve(WfcQuery query, Span<ushort> ids)
        {
            EvdWfcQuery native = Arguments.NotNull(query, nameof(query)).ToNative();
            Status outcome;
            fixed (ushort* items = ids) outcome = evd_wfc_solve(Handle, &native, items, ids.Length);
            GC.KeepAlive(query);
            return Check(outcome);
        }

        private static EvdWfcSampleQuery SampleQuery(int patternSize, int symmetry, WfcSampleOptions options)
        {
            Library.CheckVersion();
            EvdWfcSampleQuery query;
            Library.Check(evd_wfc_sample_query_init(&query, sizeof(EvdWfcSampleQuery)));
            (query.PatternSize, query.Symmetry, query.Flags) = (patternSize, symmetry, (int)options);
            return query;
        }
    }
}

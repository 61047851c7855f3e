#nullable enable
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>What to solve.</summary>
    public sealed class WfcQuery
    {
        /// <summary>Each seed gives a result of its own.</summary>
        public ulong Seed { get; set; }

        /// <summary>The number of columns.</summary>
        public int Width { get; set; } = 32;

        /// <summary>The number of rows.</summary>
        public int Height { get; set; } = 32;

        /// <summary>The number of layers, for rules in three dimensions. z grows upwards.</summary>
        public int Depth { get; set; } = 1;

        /// <summary>The order in which cells are decided.</summary>
        public WfcOrder Order { get; set; }

        /// <summary>The axes along which the result repeats.</summary>
        public WfcWrap Wrap { get; set; }

        /// <summary>The most visits to cells. 0 allows about a thousand for each cell and a few million more.</summary>
        public ulong Budget { get; set; }

        /// <summary>What else the result must meet.</summary>
        public WfcConstraints? Constraints { get; set; }

        internal unsafe EvdWfcQuery ToNative()
        {
            EvdWfcQuery query;
            Library.Check(evd_wfc_query_init(&query, sizeof(EvdWfcQuery)));
            (query.Seed, query.Width, query.Height, query.Depth) = (Seed, Width, Height, Depth);
            (query.Order, query.Wrap, query.Budget) = ((int)Order, (int)Wrap, Budget);
            query.Constraints = Constraints?.Handle ?? default;
            return query;
        }
    }
}

#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    public sealed unsafe partial class World
    {
        /// <summary>Adds or moves a place round which chunks are wanted. It takes effect at the next update.</summary>
        /// <param name="id">Any number, to move or remove it by.</param>
        /// <param name="level">The level that it is on.</param>
        /// <param name="position">Its tile.</param>
        /// <param name="radius">A chunk enters once it is within this many tiles on both axes. Default 64.</param>
        /// <param name="margin">A chunk stays until it is this many tiles further still. Default 32.</param>
        public void SetViewer(int id, int level, Point position, int? radius = null, int? margin = null)
        {
            EvdViewer viewer;
            Check(evd_viewer_init(&viewer, sizeof(EvdViewer)));
            (viewer.Level, viewer.Position) = (level, position);
            viewer.Radius = radius ?? viewer.Radius;
            viewer.Margin = margin ?? viewer.Margin;
            Check(evd_world_set_viewer(Handle, id, &viewer));
        }

        /// <summary>Removes a viewer. Its chunks leave at the next update.</summary>
        public void RemoveViewer(int id) => Check(evd_world_remove_viewer(Handle, id));

        /// <summary>
        /// Lets go of the chunks that the viewers have left, and lets at most <paramref name="budget"/> enter, nearest
        /// first. Returns whether that was all of them.
        /// </summary>
        public bool Update(int budget) => Check(evd_world_update(Handle, Arguments.NotNegative(budget, nameof(budget)))) == Status.Ok;

        /// <summary>The number of events that wait to be drained.</summary>
        public int CountEvents()
        {
            int count;
            Check(evd_world_drain_events(Handle, null, 0, &count));
            return count;
        }

        /// <summary>Takes as many events as fit, and returns their number: first the chunks that left, then from the nearest.</summary>
        public int DrainEvents(Span<ChunkEvent> events)
        {
            int count;
            fixed (ChunkEvent* items = events) Check(evd_world_drain_events(Handle, items, events.Length, &count));
            // Given no room, the library counts the events that it leaves.
            return Math.Min(count, events.Length);
        }
    }
}

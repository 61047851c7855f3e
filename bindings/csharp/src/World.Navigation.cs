#nullable enable
using System;
using System.Buffers;
using System.Runtime.CompilerServices;
using static Everdelve.Native;

namespace Everdelve
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Finds a cheapest path: its points from the start to the goal, both included. Without one, the points are
        /// empty and the result's outcome says why.
        /// </summary>
        public (PathResult Result, ArraySegment<Point> Points) FindPath(in PathQuery query, ListBuffer<Point>? buffer = null)
        {
            buffer ??= ListBuffer<Point>.Scratch();
            PathResult result = default;
            Status status;
            fixed (KindCost* costs = query.Agent.Costs.Span)
            fixed (Point* blocked = query.Agent.Blocked.Span)
            {
                EvdPathQuery native = query.ToNative(costs, blocked);
                do
                {
                    fixed (Point* points = buffer.Items) status = Search(&native, points, buffer.Items.Length, &result);
                }
                while (buffer.Outgrown(status, result.Count));
            }
            Check(status);
            return (result, buffer.Finish(result.Count));
        }

        // .NET 8 copies the query through AVX registers and leaves them dirty, which slows a native call by 100 ns.
        // It clears them on entering a method that has a vector instruction, as the zeroing here is.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private Status Search(EvdPathQuery* query, Point* points, int capacity, PathResult* result)
        {
            *result = default;
            return evd_world_find_path(Handle, query, points, capacity, result);
        }

        /// <summary>
        /// Answers many queries, with a result for each. Returns all their points: a result's are
        /// <c>Slice(result.First, result.Count)</c>. To use several threads, give each a part of the batch.
        /// </summary>
        public ArraySegment<Point> FindPaths(ReadOnlySpan<PathQuery> queries, Span<PathResult> results, ListBuffer<Point>? buffer = null)
        {
            if (results.Length < queries.Length)
            {
                throw new EverdelveException(Status.ErrorBuffer, $"results holds {results.Length}, but there are {queries.Length} queries");
            }
            MemoryHandle[] pins = ArrayPool<MemoryHandle>.Shared.Rent(2 * queries.Length);
            EvdPathQuery[] natives = ArrayPool<EvdPathQuery>.Shared.Rent(queries.Length);
            int pinned = 0;
            try
            {
                for (int i = 0; i < queries.Length; i++)
                {
                    natives[i] = queries[i].ToNative(Pin(queries[i].Agent.Costs), Pin(queries[i].Agent.Blocked));
                }
                fixed (EvdPathQuery* first = natives)
                fixed (PathResult* answers = results)
                {
                    return List(buffer, (Handle, first: (IntPtr)first, queries.Length, answers: (IntPtr)answers), static (a, items, capacity, count) =>
                        evd_world_find_paths(a.Handle, (EvdPathQuery*)a.first, a.Length, (PathResult*)a.answers, items, capacity, count));
                }
            }
            finally
            {
                for (int i = 0; i < pinned; i++)
                {
                    pins[i].Dispose();
                }
                ArrayPool<MemoryHandle>.Shared.Return(pins);
                ArrayPool<EvdPathQuery>.Shared.Return(natives);
            }

            T* Pin<T>(ReadOnlyMemory<T> items) where T : unmanaged
            {
                pins[pinned] = items.Pin();
                return (T*)pins[pinned++].Pointer;
            }
        }

        /// <summary>Gives each tile of the query's area the cost of the way to the nearest source, or infinity.</summary>
        public void ReadDistanceField(in FieldQuery query, ReadOnlySpan<Point> sources, Span<float> distances)
        {
            fixed (KindCost* costs = query.Agent.Costs.Span)
            fixed (Point* blocked = query.Agent.Blocked.Span, points = sources)
            fixed (float* field = distances)
            {
                EvdFieldQuery native = query.ToNative(costs, blocked);
                Check(evd_world_read_distance_field(Handle, &native, points, sources.Length, field, distances.Length));
            }
        }

        /// <summary>Moves each position, in place, by one legal step over a field. It stays if no step leads that way.</summary>
        public void FollowField(in FieldQuery query, ReadOnlySpan<float> distances, Heading heading, Span<Point> positions)
        {
            fixed (KindCost* costs = query.Agent.Costs.Span)
            fixed (Point* blocked = query.Agent.Blocked.Span, points = positions)
            fixed (float* field = distances)
            {
                EvdFieldQuery native = query.ToNative(costs, blocked);
                Check(evd_world_follow_field(Handle, &native, field, distances.Length, (int)heading, points, positions.Length));
            }
        }

        /// <summary>Says which tiles the eye sees, in the square centred on it whose side is 2 x radius + 1.</summary>
        public void ReadFieldOfView(int level, Point eye, int radius, Span<bool> visible)
        {
            fixed (bool* items = visible) Check(evd_world_read_field_of_view(Handle, level, eye.X, eye.Y, radius, (byte*)items, visible.Length));
        }

        /// <summary>Whether two tiles see each other. It agrees with <see cref="ReadFieldOfView"/>.</summary>
        public bool GetLineOfSight(int level, Point from, Point to)
        {
            int visible;
            Check(evd_world_get_line_of_sight(Handle, level, from.X, from.Y, to.X, to.Y, &visible));
            return visible != 0;
        }
    }
}

#nullable enable
using System;
using System.Buffers;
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
            using var agent = new PinnedAgent(query.Agent);
            EvdPathQuery native = query.ToNative(agent);
            PathResult result = default;
            ArraySegment<Point> points = List(buffer, (Handle, query: (IntPtr)(&native), result: (IntPtr)(&result)), static (a, items, capacity, count) =>
            {
                Status status = evd_world_find_path(a.Handle, (EvdPathQuery*)a.query, items, capacity, (PathResult*)a.result);
                *count = ((PathResult*)a.result)->Count;
                return status;
            });
            return (result, points);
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
            PinnedAgent[] agents = ArrayPool<PinnedAgent>.Shared.Rent(queries.Length);
            EvdPathQuery[] natives = ArrayPool<EvdPathQuery>.Shared.Rent(queries.Length);
            int pinned = 0;
            try
            {
                for (int i = 0; i < queries.Length; i++)
                {
                    agents[i] = new PinnedAgent(queries[i].Agent);
                    pinned++;
                    natives[i] = queries[i].ToNative(agents[i]);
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
                    agents[i].Dispose();
                }
                ArrayPool<PinnedAgent>.Shared.Return(agents);
                ArrayPool<EvdPathQuery>.Shared.Return(natives);
            }
        }

        /// <summary>Gives each tile of the query's area the cost of the way to the nearest source, or infinity.</summary>
        public void DistanceField(in FieldQuery query, ReadOnlySpan<Point> sources, Span<float> distances)
        {
            using var agent = new PinnedAgent(query.Agent);
            EvdFieldQuery native = query.ToNative(agent);
            fixed (Point* points = sources)
            fixed (float* field = distances)
            {
                Check(evd_world_distance_field(Handle, &native, points, sources.Length, field, distances.Length));
            }
        }

        /// <summary>Moves each position, in place, by one legal step over a field. It stays if no step leads that way.</summary>
        public void FieldSteps(in FieldQuery query, ReadOnlySpan<float> distances, Heading heading, Span<Point> positions)
        {
            using var agent = new PinnedAgent(query.Agent);
            EvdFieldQuery native = query.ToNative(agent);
            fixed (float* field = distances)
            fixed (Point* points = positions)
            {
                Check(evd_world_field_steps(Handle, &native, field, distances.Length, (int)heading, points, positions.Length));
            }
        }

        /// <summary>Says which tiles the eye sees, in the square centred on it whose side is 2 x radius + 1.</summary>
        public void FieldOfView(int level, Point eye, int radius, Span<bool> visible)
        {
            fixed (bool* items = visible) Check(evd_world_field_of_view(Handle, level, &eye, radius, (byte*)items, visible.Length));
        }

        /// <summary>Whether two tiles see each other. It agrees with <see cref="FieldOfView"/>.</summary>
        public bool LineOfSight(int level, Point from, Point to)
        {
            int visible;
            Check(evd_world_line_of_sight(Handle, level, &from, &to, &visible));
            return visible != 0;
        }
    }
}

using System;
using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Everdelve.Bench
{
    /// <summary>Times the safe layer beside baseline.c, in turns, on one world whose chunks are cached.</summary>
    internal static unsafe class Bench
    {
        private const int BufferBytes = 4 << 20;
        private static readonly void* Buffer = (void*)Marshal.AllocHGlobal(BufferBytes);

        private delegate void Baseline(Setting* setting, int times);

        private static void Main()
        {
            using World world = World.FromToml(null, 1);
            (var chunk, var wide, var square) = (new Area(0, 0, 64, 64), new Area(-256, -256, 512, 512), new Area(-64, -64, 128, 128));
            (var boxes, var lines, var points) = (new ListBuffer<Area>(), new ListBuffer<Outline>(), new ListBuffer<Point>());
            (var kit, var found) = (new ListBuffer<Instance>(), new ListBuffer<WorldObject>());
            Point start = world.GetStart(0)!.Value;
            ArraySegment<Point> route = world.FindPath(new PathQuery(0, start, world.ReadRooms(0, new Area(300, 300, 200, 200))[0].Centre)).Points;

            Console.WriteLine("| Call | From C | From C# | Ratio |\n|---|--:|--:|--:|");
            Compare("One tile", tile, chunk, i => world.GetTile(0, new Point(i & 63, i >> 6 & 63)));
            Compare("Tiles, 64x64", tiles, chunk, _ => world.ReadTiles(0, chunk, Room<TileKind>()));
            Compare("Tiles, 512x512", tiles, wide, _ => world.ReadTiles(0, wide, Room<TileKind>()));
            Compare("Autotiles, 64x64", autotiles, chunk, _ => world.ReadAutotiles(0, chunk, Layer.Walls, AutotileScheme.Blob, Room<byte>()));
            Compare("Rectangles, 64x64", rectangles, chunk, _ => world.ReadRectangles(0, chunk, Layer.Blocked, boxes));
            Compare("Outlines, 64x64", outlines, chunk, _ => world.ReadOutlines(0, chunk, Layer.Blocked, OutlineEnds.Closed, lines, points));
            Compare("Instances, 64x64", instances, chunk, _ => world.ReadInstances(0, chunk, Pieces.All, kit));
            Compare("Objects, 512x512", objects, wide, _ => world.ReadObjects(0, wide, found));
            (var odd, var far) = (new Area(-13, 7, 37, 23), new Area(1_000_000_007, -1_000_000_007, 301, 177));
            Compare("Tiles, 37x23", tiles, odd, _ => world.ReadTiles(0, odd, Room<TileKind>()));
            Compare("Outlines, 301x177, far out", outlines, far, _ => world.ReadOutlines(0, far, Layer.Blocked, OutlineEnds.Closed, lines, points));
            Compare("Objects, 37x23, no buffer", objects, odd, _ => world.ReadObjects(0, odd));
            Compare("Objects, 512x512, no buffer", objects, wide, _ => world.ReadObjects(0, wide));
            Compare("Instances, 64x64, no buffer", instances, chunk, _ => world.ReadInstances(0, chunk));
            Compare($"Path of {route.Count - 1} steps, no buffer", path, chunk, _ => world.FindPath(new PathQuery(0, start, route[^1])), route[^1]);
            foreach (int steps in new[] { 10, 100, route.Count - 1 })
            {
                Point goal = route[steps];
                Compare($"Path of {steps} steps", path, chunk, _ => world.FindPath(new PathQuery(0, start, goal), points), goal);
            }
            Compare("Distance field, 128x128", field, square, _ => world.ReadDistanceField(new FieldQuery(0, square), stackalloc[] { start }, Room<float>()));
            Compare("Field of view, radius 20", sight, chunk, _ => world.ReadFieldOfView(0, start, 20, Room<bool>()));

            void Compare(string name, Baseline baseline, Area area, Action<int> call, Point goal = default)
            {
                void FromC(int times)
                {
                    var setting = new Setting { World = world.Id, Buffer = Buffer, Area = area, Start = start, Goal = goal };
                    baseline(&setting, times);
                }
                void FromCSharp(int times)
                {
                    for (int i = 0; i < times; i++)
                    {
                        call(i);
                    }
                }

                // Many short turns, so that each side has some which nothing disturbs.
                FromC(1);
                int times = 1 + (int)(300_000 / Nanoseconds(FromC, 10));
                (double c, double cSharp) = (double.MaxValue, double.MaxValue);
                for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds < 500;)
                {
                    (c, cSharp) = (Math.Min(c, Nanoseconds(FromC, times)), Math.Min(cSharp, Nanoseconds(FromCSharp, times)));
                }
                Console.WriteLine(FormattableString.Invariant($"| {name} | {c:N0} ns | {cSharp:N0} ns | {cSharp / c:F2} |"));
            }
        }

        private static Span<T> Room<T>() where T : unmanaged => new(Buffer, BufferBytes / sizeof(T));

        private static double Nanoseconds(Action<int> repeat, int times)
        {
            long before = Stopwatch.GetTimestamp();
            repeat(times);
            return (Stopwatch.GetTimestamp() - before) * 1e9 / Stopwatch.Frequency / times;
        }

        [DllImport("baseline")]
        private static extern void tile(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void tiles(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void autotiles(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void rectangles(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void outlines(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void instances(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void objects(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void path(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void field(Setting* setting, int times);

        [DllImport("baseline")]
        private static extern void sight(Setting* setting, int times);

        private struct Setting
        {
            internal ulong World;
            internal void* Buffer;
            internal Area Area;
            internal Point Start, Goal;
        }
    }
}

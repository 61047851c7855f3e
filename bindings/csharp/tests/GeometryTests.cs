using System;
using System.Linq;

namespace Everdelve.Tests
{
    internal static class GeometryTests
    {
        private static readonly Area Window = new(-70, -50, 150, 100);

        public static void RectanglesAndOutlinesEncloseTheBlockedTiles()
        {
            using World world = World.FromToml(null, 1);
            Point[] blocked = Window.Tiles().Where(tile => world.GetTile(0, tile) is TileKind.Wall or TileKind.RoomWall).ToArray();
            ArraySegment<Area> rectangles = world.ReadRectangles(0, Window, Layer.Blocked, new ListBuffer<Area>(0));
            Assert.Same(blocked, rectangles.SelectMany(Assert.Tiles).OrderBy(Window.IndexOf));

            // Either buffer may be the short one, or both.
            foreach ((int forOutlines, int forCorners) in new[] { (1, 1), (1, 99_999), (99_999, 1) })
            {
                (ArraySegment<Outline> outlines, ArraySegment<Point> corners) = world.ReadOutlines(
                    0, Window, Layer.Blocked, OutlineEnds.Closed, new ListBuffer<Outline>(forOutlines), new ListBuffer<Point>(forCorners));
                Assert.True(outlines.All(outline => outline.Closed));
                Assert.Equal(corners.Count, outlines.Sum(outline => outline.Count));
                Assert.Equal(2 * blocked.Length, outlines.Sum(outline => TwiceTheArea(corners.Slice(outline.First, outline.Count))));
            }
        }

        public static void BlobIndicesFollowTheirMasks()
        {
            using World world = World.FromToml("preset = 'blank'", 1);
            world.FillTiles(0, new Area(5, 5, 2, 1), TileKind.Wall);
            byte[] masks = Library.ReadBlobMasks(), indices = new byte[3];
            world.ReadAutotiles(0, new Area(5, 5, 3, 1), Layer.Walls, AutotileScheme.Blob, indices);
            Assert.Equal((47, Sides.East, Sides.West), (masks.Length, (Sides)masks[indices[0]], (Sides)masks[indices[1]]));
            Assert.Equal(Constants.NotInLayer, indices[2]);
        }

        public static void VariantsAreTheScaledRandomBits()
        {
            using World world = World.FromToml(null, 1);
            var variants = new byte[Window.Width * Window.Height];
            world.ReadVariants(1, Window, uint.MaxValue, 256, variants);
            Assert.Same(Window.Tiles().Select(tile => (byte)(world.GetTileRandom(1, tile, uint.MaxValue) >> 24)), variants);
        }

        public static void InstancesStandOnTheirTiles()
        {
            using World world = World.FromToml(null, 1);
            ArraySegment<Instance> floors = world.ReadInstances(0, Window, Pieces.Floor);
            Assert.Equal(world.GetReport(0, Window).FloorTiles, floors.Count);
            Assert.True(floors.All(each => each.Piece == Pieces.Floor && each.Kind == world.GetTile(0, each.Tile)));
        }

        private static int TwiceTheArea(ArraySegment<Point> loop) =>
            loop.Zip(loop.Skip(1).Append(loop[0]), (from, to) => from.X * to.Y - to.X * from.Y).Sum();
    }
}

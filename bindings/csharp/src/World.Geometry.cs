#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    public sealed unsafe partial class World
    {
        /// <summary>Gives each tile of an area its picture in a tileset, or <see cref="Constants.NotInLayer"/>.</summary>
        public void ReadAutotiles(int level, Area area, Layer layer, AutotileScheme scheme, Span<byte> indices)
        {
            fixed (byte* items = indices)
            {
                Check(evd_world_read_autotiles(Handle, level, &area, (int)layer, (int)scheme, items, indices.Length));
            }
        }

        /// <summary>Gives each tile of an area a stable number below <paramref name="count"/>, which is from 1 to 256.</summary>
        public void ReadVariants(int level, Area area, uint salt, int count, Span<byte> variants)
        {
            fixed (byte* items = variants) Check(evd_world_read_variants(Handle, level, &area, (int)salt, count, items, variants.Length));
        }

        /// <summary>Covers a layer's tiles in an area with merged rectangles that do not overlap.</summary>
        public ArraySegment<Area> ReadRectangles(int level, Area area, Layer layer, ListBuffer<Area>? buffer = null) =>
            List(buffer, (Handle, level, area, layer), static (a, items, capacity, count) =>
                evd_world_read_rectangles(a.Handle, a.level, &a.area, (int)a.layer, items, capacity, count));

        /// <summary>
        /// Traces the edges of a layer's tiles in an area. Corner x, y is the top left of that tile. Solids go clockwise
        /// on screen, and holes anticlockwise.
        /// </summary>
        public (ArraySegment<Outline> Outlines, ArraySegment<Point> Corners) ReadOutlines(
            int level, Area area, Layer layer, OutlineEnds ends, ListBuffer<Outline>? outlines = null, ListBuffer<Point>? corners = null)
        {
            (outlines, corners) = (outlines ?? ListBuffer<Outline>.Scratch(), corners ?? ListBuffer<Point>.Scratch());
            int count = 0, cornerCount = 0;
            Status status;
            do
            {
                fixed (Outline* lines = outlines.Items)
                fixed (Point* points = corners.Items)
                {
                    status = evd_world_read_outlines(
                        Handle, level, &area, (int)layer, (int)ends,
                        lines, outlines.Items.Length, &count, points, corners.Items.Length, &cornerCount);
                }
            }
            while (outlines.Outgrown(status, count) | corners.Outgrown(status, cornerCount));
            Check(status);
            return (outlines.Finish(count), corners.Finish(cornerCount));
        }

        /// <summary>Lists the 3D kit pieces in an area. Areas that lie side by side give each one once between them.</summary>
        public ArraySegment<Instance> ReadInstances(int level, Area area, Pieces pieces = Pieces.All, ListBuffer<Instance>? buffer = null) =>
            List(buffer, (Handle, level, area, pieces), static (a, items, capacity, count) =>
                evd_world_read_instances(a.Handle, a.level, &a.area, (int)a.pieces, items, capacity, count));
    }
}

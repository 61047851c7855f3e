#nullable enable
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>
    /// Between tiles, whose y grows down, and Tilemap cells, whose y grows up. The corner x, y of the tile grid lies at
    /// x, -y, so outlines and rectangles only need their y negated.
    /// </summary>
    public static class Cells
    {
        /// <summary>The cell that shows a tile.</summary>
        public static Vector3Int ToCell(this Point tile) => new(tile.X, -1 - tile.Y, 0);

        /// <summary>The tile that a cell shows.</summary>
        public static Point ToTile(this Vector3Int cell) => new(cell.x, -1 - cell.y);

        /// <summary>The cells that show an area.</summary>
        public static BoundsInt ToCells(this Area area) => new(area.X, -area.Y - area.Height, 0, area.Width, area.Height, 1);

        /// <summary>The middle of an area, in a grid's own space.</summary>
        internal static Vector3 LocalCentre(this GridLayout grid, Area area) =>
            grid.CellToLocalInterpolated(new Vector3(area.X + area.Width / 2f, -area.Y - area.Height / 2f, 0));
    }
}

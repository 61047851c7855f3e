#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Everdelve.Unity
{
    /// <summary>Keeps one collider for each chunk, of merged boxes over the tiles that cannot be walked on.</summary>
    internal sealed class ChunkColliders
    {
        private readonly World world;
        private readonly GridLayout grid;
        private readonly GameObject holder;
        private readonly Dictionary<(int Level, Point Chunk), CustomCollider2D> shown = new();
        private readonly Stack<CustomCollider2D> spare = new();
        private readonly ListBuffer<Area> boxes = new();
        private readonly PhysicsShapeGroup2D shapes = new();

        internal ChunkColliders(World world, GridLayout grid, GameObject holder) => (this.world, this.grid, this.holder) = (world, grid, holder);

        internal void Apply(in ChunkEvent news)
        {
            (int, Point) chunk = (news.Level, news.Chunk);
            if (news.Kind == EventKind.Left)
            {
                if (shown.Remove(chunk, out CustomCollider2D left))
                {
                    left.ClearCustomShapes();
                    spare.Push(left);
                }
            }
            else if (news.Kind == EventKind.Entered || (news.Changes & Changes.Tiles) != 0)
            {
                if (!shown.TryGetValue(chunk, out CustomCollider2D collider))
                {
                    shown[chunk] = collider = spare.Count > 0 ? spare.Pop() : holder.AddComponent<CustomCollider2D>();
                }
                shapes.Clear();
                foreach (Area box in world.ReadRectangles(news.Level, news.Area, Layer.Blocked, boxes))
                {
                    shapes.AddBox(grid.LocalCentre(box), grid.CellToLocalInterpolated(new Vector3(box.Width, box.Height, 0)));
                }
                collider.SetCustomShapes(shapes);
            }
        }
    }
}

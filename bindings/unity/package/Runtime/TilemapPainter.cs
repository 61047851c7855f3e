#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace Everdelve.Unity
{
    /// <summary>Copies the chunks of one world into a Tilemap, with no garbage once it has met each size of chunk.</summary>
    internal sealed class TilemapPainter : IDisposable
    {
        // Up to here, setting cells one by one spares the Tilemap from refreshing the whole chunk.
        private const int MostSingleCells = 64;

        private readonly World world;
        private readonly Tilemap tilemap;
        private readonly TileBase?[] blobWalls, byKind = new TileBase?[256];
        private readonly Tile?[] flats = new Tile?[256];
        private readonly Look[] flatLooks = new Look[256];
        private readonly ListBuffer<TileKindInfo> knownKinds = new();
        private readonly Sprite square;
        private readonly TileKind[] kinds;
        private readonly byte[] blobs;
        private readonly Dictionary<int, TileBase?[]> blocks = new();
        private readonly List<Object> created = new();

        internal TilemapPainter(World world, Tilemap tilemap, TileArt art)
        {
            (this.world, this.tilemap, blobWalls) = (world, tilemap, art.BlobWalls);
            int side = world.Info.ChunkSize;
            (kinds, blobs) = (new TileKind[side * side], new byte[side * side]);

            foreach (KindArt each in art.Kinds)
            {
                byKind[each.Kind] = each.Tile;
            }
            if (byKind[(int)TileKind.SecretDoor] == null)
            {
                byKind[(int)TileKind.SecretDoor] = byKind[(int)TileKind.RoomWall];
            }
            square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), new Vector2(0.5f, 0.5f), 1);
            created.Add(square);
        }

        public void Dispose() => created.ForEach(SceneObjects.Destroy);

        internal void Apply(in ChunkEvent news)
        {
            int size = news.Redraw.Width * news.Redraw.Height;
            if (news.Kind == EventKind.Left)
            {
                TileBase?[] block = Block(news.Area);
                Array.Clear(block, 0, block.Length);
                tilemap.SetTilesBlock(news.Area.ToCells(), block);
            }
            else if (size > MostSingleCells)
            {
                PaintBlock(news.Level, news.Area);
            }
            else if (size > 0)
            {
                PaintCells(news.Level, news.Redraw);
            }
        }

        private static Color FlatColour(in TileKindInfo kind) => (kind.Kind, kind.Look) switch
        {
            (TileKind.Corridor, _) => new Color(0.56f, 0.52f, 0.45f),
            (TileKind.Room, _) => new Color(0.78f, 0.73f, 0.62f),
            (TileKind.RoomWall or TileKind.SecretDoor, _) => new Color(0.27f, 0.27f, 0.34f),
            (TileKind.LockedDoor, _) => new Color(0.75f, 0.16f, 0.16f),
            (_, Look.Wall) => new Color(0.11f, 0.10f, 0.13f),
            (_, Look.Door) => new Color(0.72f, 0.42f, 0.16f),
            _ => new Color(0.43f, 0.38f, 0.32f),
        };

        /// <summary>Makes a flat tile for each kind that is new or has a new look, as after <see cref="World.AddKinds"/>.</summary>
        private void UpdateFlats()
        {
            foreach (TileKindInfo kind in world.ReadTileKinds(knownKinds))
            {
                int index = (int)kind.Kind;
                if (kind.Look != flatLooks[index] && byKind[index] == null)
                {
                    flatLooks[index] = kind.Look;
                    flats[index] = kind.Look == Look.Void ? null : CreateFlat(kind);
                }
            }
        }

        private Tile CreateFlat(in TileKindInfo kind)
        {
            Tile flat = ScriptableObject.CreateInstance<Tile>();
            (flat.sprite, flat.color) = (square, FlatColour(kind));
            flat.colliderType = kind.Walkable ? Tile.ColliderType.None : Tile.ColliderType.Grid;
            created.Add(flat);
            return flat;
        }

        private void PaintBlock(int level, Area area)
        {
            Read(level, area);
            TileBase?[] block = Block(area);
            for (int row = 0; row < area.Height; row++)
            {
                // A block's rows run from the bottom up.
                int from = row * area.Width, to = (area.Height - 1 - row) * area.Width;
                for (int column = 0; column < area.Width; column++)
                {
                    block[to + column] = Picture(from + column);
                }
            }
            tilemap.SetTilesBlock(area.ToCells(), block);
        }

        private void PaintCells(int level, Area area)
        {
            Read(level, area);
            for (int i = 0; i < area.Width * area.Height; i++)
            {
                tilemap.SetTile(new Point(area.X + i % area.Width, area.Y + i / area.Width).ToCell(), Picture(i));
            }
        }

        private void Read(int level, Area area)
        {
            UpdateFlats();
            world.ReadTiles(level, area, kinds);
            if (blobWalls.Length > 0)
            {
                world.ReadAutotiles(level, area, Layer.Walls, AutotileScheme.Blob, blobs);
            }
        }

        private TileBase? Picture(int index)
        {
            TileBase? wall = blobs[index] < blobWalls.Length ? blobWalls[blobs[index]] : null;
            return wall != null ? wall : flats[(int)kinds[index]] ?? byKind[(int)kinds[index]];
        }

        /// <summary>SetTilesBlock needs an array of exactly the area's size.</summary>
        private TileBase?[] Block(Area area)
        {
            int size = area.Width * area.Height;
            return blocks.TryGetValue(size, out TileBase?[] block) ? block : blocks[size] = new TileBase?[size];
        }
    }
}

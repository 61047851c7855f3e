#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;
using Stopwatch = System.Diagnostics.Stopwatch;

namespace Everdelve.Unity
{
    /// <summary>Keeps its Tilemap filled with the chunks round a target, and in step with edits to the world.</summary>
    [AddComponentMenu("Everdelve/Tilemap Streamer"), DisallowMultipleComponent, RequireComponent(typeof(Tilemap))]
    public sealed class TilemapStreamer : MonoBehaviour
    {
        /// <summary>The id of its viewer. Chunks round the world's other viewers are drawn too, so keep them on its level.</summary>
        public const int ViewerId = -1;

        private readonly Stopwatch clock = new();
        private World? world;
        private TilemapPainter? painter;
        private ChunkColliders? colliders;
        private RoomPlacer? rooms;
        private ObjectPlacer? objects;
        private Tilemap? tilemap;

        // The parent of the colliders and prefabs. Unity carries it across an assembly reload, so it can be removed after one.
        private GameObject? contents;

        // Unity would otherwise carry it across an assembly reload, which the world does not survive.
        [NonSerialized]
        private bool viewing;

        /// <summary>Raised after a chunk is drawn, redrawn or erased, with its collider and prefabs.</summary>
        public event Action<ChunkEvent>? ChunkUpdated;

        /// <summary>What its first world is made from.</summary>
        [field: SerializeField, Tooltip("Leave empty for the endless preset.")]
        public DungeonConfig? Config { get; set; }

        /// <summary>The seed of its first world.</summary>
        [field: SerializeField]
        public long Seed { get; set; } = 1;

        /// <summary>The level on show. Change it at any time.</summary>
        [field: SerializeField, Min(0)]
        public int Level { get; set; }

        /// <summary>What the chunks gather round.</summary>
        [field: SerializeField, Tooltip("The player or the camera. Leave empty for the level's start.")]
        public Transform? Target { get; set; }

        /// <summary>Whether the first frame puts the target on the level's start, keeping its z.</summary>
        [field: SerializeField]
        public bool MoveTargetToStart { get; set; } = true;

        /// <summary>How far from the target chunks enter, in tiles.</summary>
        [field: SerializeField, Min(0)]
        public int Radius { get; set; } = 64;

        /// <summary>The most chunks that enter in one frame.</summary>
        [field: SerializeField, Min(1)]
        public int ChunksPerFrame { get; set; } = 1;

        /// <summary>Above 0, takes the place of <see cref="ChunksPerFrame"/>: chunks enter until this time is spent, and at least one.</summary>
        [field: SerializeField, Min(0), Tooltip("Above 0, chunks enter until this time is spent, in place of Chunks Per Frame.")]
        public float MillisecondsPerFrame { get; set; }

        /// <summary>Whether each chunk gets a collider over the tiles that cannot be walked on. It is read when a world is shown.</summary>
        [field: SerializeField, Tooltip("Use this in place of a Tilemap Collider 2D.")]
        public bool Colliders { get; set; }

        /// <summary>A prefab for each template, by name. They are read when a world is shown.</summary>
        [field: SerializeField, Tooltip("By the template's name. The pivot is the middle of its picture.")]
        public NamedPrefab[] RoomPrefabs { get; set; } = Array.Empty<NamedPrefab>();

        /// <summary>A prefab for each kind of object, by name. They are read when a world is shown.</summary>
        [field: SerializeField, Tooltip("By the kind's name: entrance, exit, item, monster, key, or one of the config's spawns.")]
        public NamedPrefab[] ObjectPrefabs { get; set; } = Array.Empty<NamedPrefab>();

        /// <summary>The pictures. They are read when a world is shown.</summary>
        [field: SerializeField]
        public TileArt Art { get; set; } = new();

        /// <summary>The world on show, made from <see cref="Config"/> at first use. The streamer disposes it.</summary>
        public World World => world ?? Show(CreateWorld());

        private Tilemap Tilemap => tilemap != null ? tilemap : tilemap = GetComponent<Tilemap>();

        /// <summary>Takes over another world, such as a loaded one. The former one's chunks leave, and it is disposed.</summary>
        public World Show(World next)
        {
            if (next != world)
            {
                if (viewing)
                {
                    viewing = false;
                    World.RemoveViewer(ViewerId);
                    World.Update(0);
                    DrawEvents();
                }
                Release();
                Tilemap.ClearAllTiles();
                (world, painter) = (next, new TilemapPainter(next, Tilemap, Art));
                contents = SceneObjects.CreateChild(this, "Contents");
                colliders = Colliders ? new ChunkColliders(next, Tilemap, contents) : null;
                rooms = RoomPrefabs.Length > 0 ? new RoomPlacer(next, Tilemap, contents.transform, RoomPrefabs) : null;
                objects = ObjectPrefabs.Length > 0 ? new ObjectPlacer(next, Tilemap, contents.transform, ObjectPrefabs) : null;
            }
            return next;
        }

        /// <summary>Shows every chunk round the target and every edit now, whatever it takes: for a loading screen, stairs or a teleport.</summary>
        public void Flush()
        {
            MoveViewer();
            World.Update(int.MaxValue);
            DrawEvents();
        }

        /// <summary>The tile under a position in the scene.</summary>
        public Point TileAt(Vector3 position) => Tilemap.WorldToCell(position).ToTile();

        /// <summary>The centre of a tile in the scene.</summary>
        public Vector3 CentreOf(Point tile) => Tilemap.GetCellCenterWorld(tile.ToCell());

        private World CreateWorld()
        {
            if (Config != null)
            {
                return Config.CreateWorld((ulong)Seed);
            }
            // A reference to a deleted or unloaded asset equals null too, but keeps that asset's id as its hash code.
            return Config is null || Config.GetHashCode() == 0
                ? World.FromToml(null, (ulong)Seed)
                : throw new EverdelveException(Status.ErrorConfig, "the streamer's Config asset is missing: assign another, or None for the defaults");
        }

        private void LateUpdate()
        {
            clock.Restart();
            try
            {
                MoveViewer();
            }
            catch (Exception)
            {
                // Say it once, not in every frame.
                enabled = false;
                throw;
            }
            bool isComplete;
            do
            {
                isComplete = World.Update(MillisecondsPerFrame > 0 ? 1 : Math.Max(ChunksPerFrame, 0));
                DrawEvents();
            }
            while (!isComplete && clock.Elapsed.TotalMilliseconds < MillisecondsPerFrame);
        }

        private void MoveViewer()
        {
            if (MoveTargetToStart && Target != null)
            {
                Vector3 start = CentreOf(World.GetStart(Level) ?? default);
                Target.position = new Vector3(start.x, start.y, Target.position.z);
            }
            MoveTargetToStart = false;
            World.SetViewer(ViewerId, Level, Target != null ? TileAt(Target.position) : World.GetStart(Level) ?? default, Radius);
            viewing = true;
        }

        private void OnDestroy() => Release();

        // One at a time, so that a handler which throws or shows another world loses none.
        private void DrawEvents()
        {
            Span<ChunkEvent> news = stackalloc ChunkEvent[1];
            while (world?.DrainEvents(news) > 0)
            {
                painter?.Apply(news[0]);
                colliders?.Apply(news[0]);
                rooms?.Apply(news[0]);
                objects?.Apply(news[0]);
                ChunkUpdated?.Invoke(news[0]);
            }
        }

        /// <summary>Frees all that it made. Edit mode sends no OnDestroy, so the preview calls this itself.</summary>
        internal void Release()
        {
            SceneObjects.Destroy(contents);
            painter?.Dispose();
            world?.Dispose();
            (world, painter, colliders, rooms, objects, contents, viewing) = (null, null, null, null, null, null, false);
        }
    }
}

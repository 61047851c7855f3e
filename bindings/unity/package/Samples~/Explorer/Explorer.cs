#nullable enable
using System;
using System.Collections.Generic;
using Everdelve.Unity;
using UnityEngine;

namespace Everdelve.Samples
{
    /// <summary>Add it to a Tilemap and press Play: a hero walks to the nearest exit and takes the stairs, level after level.</summary>
    [RequireComponent(typeof(TilemapStreamer))]
    public sealed class Explorer : MonoBehaviour
    {
        private const float TilesPerSecond = 12;
        private const int SearchRadius = 256;

        private readonly Dictionary<(int Level, Point Chunk), List<GameObject>> markers = new();
        private readonly ListBuffer<WorldObject> objects = new();
        private TilemapStreamer streamer = null!;
        private Sprite square = null!;
        private Transform hero = null!;
        private ArraySegment<Point> path;
        private long exit;
        private float walked;

        private void Start()
        {
            square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), new Vector2(0.5f, 0.5f), 1.4f);
            streamer = GetComponent<TilemapStreamer>();
            streamer.ChunkUpdated += ShowObjects;

            Point start = streamer.World.GetStart(streamer.Level) ?? default;
            streamer.Target = hero = Marker("Hero", start, new Color(1, 1, 1), order: 2).transform;
            (Camera.main.orthographic, Camera.main.orthographicSize) = (true, 24);
            HeadForTheNearestExit(start);
        }

        private void Update()
        {
            walked += Time.deltaTime * TilesPerSecond;
            if (walked < path.Count)
            {
                hero.position = streamer.CentreOf(path[(int)walked]);
            }
            else if (path.Count > 0 && streamer.World.GetStairsDestination(streamer.Level, exit) is Arrival arrival)
            {
                streamer.Level = arrival.Level;
                HeadForTheNearestExit(arrival.Position);
            }
            Camera.main.transform.position = new Vector3(hero.position.x, hero.position.y, -10);
        }

        private void HeadForTheNearestExit(Point from)
        {
            (path, walked, hero.position) = (default, 0, streamer.CentreOf(from));
            World world = streamer.World;
            Area around = world.GetLevelBounds(streamer.Level)
                ?? new Area(from.X - SearchRadius, from.Y - SearchRadius, 2 * SearchRadius, 2 * SearchRadius);
            foreach (WorldObject found in world.ReadObjects(streamer.Level, around, objects))
            {
                if (found.Kind == ObjectKind.Exit)
                {
                    var query = new PathQuery(streamer.Level, from, found.Position) { Agent = new Agent { Moves = Moves.Eight } };
                    ArraySegment<Point> way = world.FindPath(query).Points;
                    if (way.Count > 0 && (path.Count == 0 || way.Count < path.Count))
                    {
                        (path, exit) = (way, found.Id);
                    }
                }
            }
        }

        private void ShowObjects(ChunkEvent news)
        {
            if (markers.Remove((news.Level, news.Chunk), out List<GameObject> shown))
            {
                shown.ForEach(Destroy);
            }
            if (news.Kind != EventKind.Left)
            {
                markers[(news.Level, news.Chunk)] = shown = new List<GameObject>();
                foreach (WorldObject found in streamer.World.ReadObjects(news.Level, news.Area, objects))
                {
                    Color colour = found.Kind switch
                    {
                        ObjectKind.Monster => new Color(0.85f, 0.2f, 0.2f),
                        ObjectKind.Entrance or ObjectKind.Exit => new Color(0.2f, 0.7f, 0.9f),
                        _ => new Color(0.95f, 0.8f, 0.2f),
                    };
                    shown.Add(Marker(found.Kind.ToString(), found.Position, colour, order: 1));
                }
            }
        }

        private GameObject Marker(string label, Point tile, Color colour, int order)
        {
            var marker = new GameObject(label);
            marker.transform.position = streamer.CentreOf(tile);
            SpriteRenderer picture = marker.AddComponent<SpriteRenderer>();
            (picture.sprite, picture.color, picture.sortingOrder) = (square, colour, order);
            return marker;
        }
    }
}

#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Everdelve.Unity
{
    /// <summary>Keeps a prefab on each object of the chunks on show.</summary>
    internal sealed class ObjectPlacer
    {
        private readonly World world;
        private readonly GridLayout grid;
        private readonly Transform parent;
        private readonly Dictionary<string, GameObject> byName;
        private readonly Dictionary<ObjectKind, GameObject?> byKind = new();
        private readonly Dictionary<(int Level, Point Chunk), HashSet<long>> chunks = new();
        private readonly Dictionary<(int Level, long Id), PlacedObject> placed = new();
        private readonly ListBuffer<WorldObject> objects = new();

        internal ObjectPlacer(World world, GridLayout grid, Transform parent, NamedPrefab[] prefabs)
        {
            (this.world, this.grid, this.parent) = (world, grid, parent);
            byName = NamedPrefab.Index(prefabs, "kind of object", name => Array.Exists(world.ReadObjectKinds(), kind => kind.Name == name));
        }

        internal void Apply(in ChunkEvent news)
        {
            if (news.Kind == EventKind.Changed && (news.Changes & Changes.Objects) == 0)
            {
                return;
            }
            (int, Point) chunk = (news.Level, news.Chunk);
            if (!chunks.TryGetValue(chunk, out HashSet<long> ids))
            {
                chunks[chunk] = ids = new HashSet<long>();
            }
            if (news.Kind == EventKind.Left)
            {
                chunks.Remove(chunk);
            }
            foreach (long id in ids)
            {
                RemoveUnlessShown(news.Level, id, ids);
            }
            ids.Clear();
            if (news.Kind != EventKind.Left)
            {
                foreach (WorldObject found in world.ReadObjects(news.Level, news.Area, objects))
                {
                    if (FindPrefab(found.Kind) is GameObject prefab)
                    {
                        ids.Add(found.Id);
                        Place(news.Level, found, prefab);
                    }
                }
            }
        }

        // An object that has walked into another chunk keeps its instance.
        private void RemoveUnlessShown(int level, long id, HashSet<long> former)
        {
            if (world.FindObject(level, id) is WorldObject found
                && chunks.TryGetValue((level, world.GetChunkAt(found.Position)), out HashSet<long> home))
            {
                if (home != former)
                {
                    home.Add(id);
                }
            }
            else if (placed.Remove((level, id), out PlacedObject instance) && instance != null)
            {
                SceneObjects.Destroy(instance.gameObject);
            }
        }

        private void Place(int level, in WorldObject found, GameObject prefab)
        {
            Vector3 centre = grid.LocalToWorld(grid.LocalCentre(new Area(found.Position.X, found.Position.Y, 1, 1)));
            if (!placed.TryGetValue((level, found.Id), out PlacedObject instance))
            {
                GameObject copy = Object.Instantiate(prefab, centre, prefab.transform.rotation, parent);
                // A script's RequireComponent may have put one on the prefab.
                placed[(level, found.Id)] = instance = copy.TryGetComponent(out PlacedObject own) ? own : copy.AddComponent<PlacedObject>();
            }
            else if (instance == null)
            {
                return;
            }
            // A game that has walked the instance there itself keeps it where it is.
            else if (instance.Record.Position != found.Position && grid.WorldToCell(instance.transform.position).ToTile() != found.Position)
            {
                instance.transform.position = centre;
            }
            (instance.Level, instance.Record) = (level, found);
        }

        // A patch may add kinds at any time, so each is looked up when it is first met.
        private GameObject? FindPrefab(ObjectKind kind)
        {
            if (!byKind.ContainsKey(kind))
            {
                foreach (ObjectKindInfo known in world.ReadObjectKinds())
                {
                    byKind[known.Kind] = byName.GetValueOrDefault(known.Name);
                }
            }
            return byKind.GetValueOrDefault(kind);
        }
    }
}

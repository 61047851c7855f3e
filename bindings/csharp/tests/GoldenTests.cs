using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Everdelve.Tests
{
    internal static class GoldenTests
    {
        public static void EveryCaseHasItsValue()
        {
            string[] cases = File.ReadLines("tests/golden/cases.txt").Where(line => line[0] != '#').ToArray();
            Assert.True(cases.Length > 0);
            string[] wrong = cases.Where(line => !line.EndsWith($" {Compute(line.Split(' ')):x8}", StringComparison.Ordinal)).ToArray();
            Assert.True(wrong.Length == 0, string.Join("\n", wrong));
        }

        private static uint Compute(string[] words)
        {
            (string kind, string name, ulong seed) = (words[0], words[1], ulong.Parse(words[2], CultureInfo.InvariantCulture));
            int[] numbers = words[3..8].Select(word => int.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            (int level, Area area) = (numbers[0], new Area(numbers[1], numbers[2], numbers[3], numbers[4]));
            if (kind is "entropy" or "scanline")
            {
                using WfcRules rules = WfcRules.FromToml(File.ReadAllText($"assets/wfc/{name}"));
                var query = new WfcQuery { Seed = seed, Width = area.Width, Height = area.Height, Order = Enum.Parse<WfcOrder>(kind, true) };
                return Hash(rules.Solve(query).Select(id => (int)id));
            }

            string toml = Path.HasExtension(name) ? File.ReadAllText($"assets/configs/{name}") : $"preset = '{name}'";
            using World world = World.FromToml(toml, seed);
            switch (kind)
            {
                case "tiles":
                    return world.GetChecksum(level, area);
                case "objects":
                    return Hash(world.ReadObjects(level, area).SelectMany(
                        each => new[] { (int)each.Id, (int)(each.Id >> 32), (int)each.Kind, each.Position.X, each.Position.Y }));
                case "path4" or "path8":
                    var path = new PathQuery(level, world.GetStart(level)!.Value, world.ReadObjects(level, area)[^1].Position)
                    {
                        Agent = new Agent { Moves = kind == "path4" ? Moves.Four : Moves.Eight },
                    };
                    return Hash(world.FindPath(path).Points.SelectMany(point => new[] { point.X, point.Y }));
                case "motion":
                    return Hash(Move(world, level, area).SelectMany(exact => new[] { (int)(exact.X * 65536), (int)(exact.Y * 65536) }));
                case "save":
                    world.FillTiles(level, area, TileKind.Floor);
                    world.RemoveObject(level, world.ReadObjects(level, area)[0].Id);
                    return Hash(world.Save().Select(each => (int)each));
                default:
                    throw new InvalidDataException($"{kind} is not a kind of case");
            }
        }

        private static IEnumerable<Vec2> Move(World world, int level, Area area)
        {
            Point goal = world.ReadObjects(level, area)[^1].Position;
            var ray = new TileRay(Vec2.CentreOf(world.GetStart(level)!.Value), Vec2.CentreOf(goal), 0.375);
            RayHit hit = world.CastRay(level, Layer.Blocked, ray);

            (var over, var field) = (new FieldQuery(level, area), new float[area.Width * area.Height]);
            world.ReadDistanceField(over, new[] { goal }, field);
            Body[] crowd = Enumerable.Repeat(new Body(ray.From, ray.Radius, 4), 16).ToArray();
            for (int tick = 0; tick < 100; tick++)
            {
                world.SteerCrowd(over, field, 1.0 / 32, crowd);
            }

            WalkableMesh mesh = world.ReadNavMesh(level, area, Layer.Blocked, ray.Radius);
            return world.FindAnyAnglePath(new AnyAngleQuery(level, ray.From, ray.To, ray.Radius)).Points
                .Append(hit.Position).Append(hit.Normal)
                .Concat(crowd.Select(body => body.Position))
                .Concat(mesh.Edges.Select(edge => mesh.Vertices[edge.Vertex]));
        }

        private static uint Hash(IEnumerable<int> values) => values.Aggregate(2166136261, (hash, value) => (hash ^ (uint)value) * 16777619);
    }
}

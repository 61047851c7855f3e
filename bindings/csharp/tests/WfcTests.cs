using System;
using System.IO;
using System.Linq;

namespace Everdelve.Tests
{
    internal static class WfcTests
    {
        private const string Checkers = "<set><tiles><tile name='black' symmetry='X'/><tile name='white' symmetry='X'/></tiles>"
            + "<neighbors><neighbor left='black' right='white'/></neighbors></set>";

        public static void ATilesetIsBuiltAndDescribed()
        {
            using WfcTileset tileset = new WfcTileset().AddTile("black", "X", 0.5).AddTile("weiß", "X")
                .Allow("black", Direction.East, "weiß").SetWalkable("weiß", Sides.Around).AddTile("grey");
            foreach (Direction side in new[] { Direction.North, Direction.East, Direction.South, Direction.West })
            {
                tileset.SetSocket("grey", side, "grey");
            }
            using WfcRules rules = WfcRules.FromTileset(tileset);
            WfcVariant[] variants = rules.ReadVariants();
            Assert.Equal((3, 2, "weiß"), (rules.Info.VariantCount, rules.Info.Dimensions, rules.GetTileName(1)));
            Assert.Equal((0.5, false, Sides.Around), (variants[0].Weight, variants[0].Mirrored, variants[1].Walkable));
            Assert.Same(rules.FindIds("weiß"), rules.ReadNeighbours(0, Direction.South));
            Assert.Same(rules.FindIds("grey"), rules.ReadNeighbours(2, Direction.West));
        }

        public static void EachConstraintCounts()
        {
            using WfcRules rules = WfcRules.FromXml(Checkers);
            ushort[] white = rules.FindIds("white"), ids = new ushort[3];
            string Solve(Func<WfcConstraints, WfcConstraints> demand)
            {
                using WfcConstraints constraints = demand(new WfcConstraints());
                Status outcome = rules.TrySolve(new WfcQuery { Width = 3, Height = 1, Constraints = constraints }, ids);
                return outcome == Status.Ok ? string.Concat(ids) : outcome.ToString();
            }
            Assert.Equal("010", Solve(demand => demand.Fix(1, 0, 0, white[0])));
            Assert.Equal("101", Solve(demand => demand.Allow(new WfcBox(2, 0, 1, 1), white)));
            Assert.Equal("010", Solve(demand => demand.Forbid(new WfcBox(2, 0, 1, 1), white)));
            Assert.Equal("101", Solve(demand => demand.Border(Sides.West, white)));
            Assert.Equal("101", Solve(demand => demand.Count(white, 2)));
            Assert.Equal("010", Solve(demand => demand.Count(white, 0, 1)));
            Assert.Equal("010", Solve(demand => demand.SetWalkable(white[0], Sides.Around).Connect()));
            Assert.Equal("Impossible", Solve(demand => demand.Count(white, 3)));
        }

        public static void NoResultIsAnExceptionFromSolve()
        {
            using WfcRules rules = WfcRules.FromXml(Checkers);
            var odd = new WfcQuery { Width = 3, Height = 2, Wrap = WfcWrap.X };
            Assert.Equal(Status.Impossible, rules.TrySolve(odd, new ushort[6]));
            Assert.Fails(Status.Impossible, Library.LastMessage, () => rules.Solve(odd));
            Assert.Throws<EverdelveException>("", () => rules.Solve(new WfcQuery { Width = int.MaxValue, Height = int.MaxValue }));
            Assert.Fails(Status.ErrorConfig, "", () => WfcRules.FromXml("<set>"));
        }

        public static void SamplesOfTextAndOfValuesAgree()
        {
            using WfcRules text = WfcRules.FromText("ab\nba\n", patternSize: 2);
            using WfcRules values = WfcRules.FromSample(new ushort[] { 'a', 'b', 'b', 'a' }, 2, patternSize: 2);
            Assert.Equal((2, 2), (values.Info.PatternSize, values.Info.VariantCount));
            ushort[] ids = text.Solve(new WfcQuery { Width = 4, Height = 3 });
            Assert.Same(ids, values.Solve(new WfcQuery { Width = 4, Height = 3 }));
            Assert.Equal(6, ids.Count(id => id == 'a'));
        }

        public static void WindowsOfAnEndlessPlaneAgree()
        {
            WfcRules rules = WfcRules.FromToml(File.ReadAllText("assets/wfc/dungeon.toml"));
            using var plane = new WfcEndless(rules, 5);
            rules.Dispose();
            ushort[] whole = new ushort[40 * 40], lower = new ushort[40 * 20];
            plane.ReadTiles(new Area(-20, -20, 40, 40), whole);
            plane.ReadTiles(new Area(-20, 0, 40, 20), lower);
            Assert.Same(whole.Skip(lower.Length), lower);
            Assert.True(lower.Distinct().Count() > 1);
        }
    }
}

using System.Linq;
using System.Text;

namespace Everdelve.Tests
{
    internal static class ConfigTests
    {
        public static void ValuesSurviveTextInAnyCulture()
        {
            using Config config = new Config().Set("cave.fill", 0.475).Set("levels", 3).Set("seamless", false).Set("entropy", "0.25");
            using var copy = new Config(config.ToToml());
            Assert.Equal((0.475, 3L, false, 0.25), (copy.GetFloat("cave.fill"), copy.GetInt("levels"), copy.GetBool("seamless"), copy.GetFloat("entropy")));
            Assert.Equal("0.475", copy.GetText("cave.fill"));
            Assert.True(copy.Reset("seamless").GetBool("seamless"));
        }

        public static void LongTextOutsideAsciiComesBackWhole()
        {
            string rows = string.Join(", ", Enumerable.Range(16, 200).Select(kind => $"{{ kind = {kind}, name = 'Höhle 洞 🕳 {kind}' }}"));
            using Config config = new Config().Set("tiles", $"[{rows}]");
            using World world = World.FromToml(config.ToToml(), 1);
            Assert.Equal("Höhle 洞 🕳 215", world.ReadTileKinds()[^1].Name);
        }

        public static void TextFromWindowsReadsLikeAnyOther()
        {
            using World clean = World.FromToml("preset = 'cave'\nlevels = 2\n", 1);
            using World windows = World.FromToml("\uFEFFpreset = 'cave'\r\nlevels = 2\r\n", 1);
            Assert.Equal(clean.Fingerprint, windows.Fingerprint);
        }

        public static void ParametersDescribeTheKeys()
        {
            Parameter fill = Config.ReadParameters().Single(each => each.Key == "cave.fill");
            Assert.Equal((ParameterKind.Float, 0.0, 1.0, true), (fill.Kind, fill.Minimum, fill.Maximum, fill.PerLevel));
            using var config = new Config();
            Assert.Equal(config.GetText("cave.fill"), fill.DefaultValue);
            Assert.True(Config.ReadParameters("tiles").Any(each => each.Kind == ParameterKind.Bool));
        }

        public static void ErrorsCarryTheLibrarysMessage()
        {
            using var config = new Config();
            Assert.Fails(Status.ErrorConfig, "cave.fill", () => config.Set("cave.fil", 0.5));
            Assert.Fails(Status.ErrorConfig, "1.5", () => config.Set("cave.fill", 1.5));
            Assert.Fails(Status.ErrorConfig, "rooms.min_size", config.Set("rooms.min_size", 30).Set("rooms.max_size", 8).Validate);
            Assert.Fails(Status.ErrorConfig, "größe", () => World.FromToml("'größe' = 1", 1));
        }

        public static void TextThatCannotCrossIsRefused()
        {
            using var config = new Config();
            Assert.Fails(Status.ErrorArgument, "key", () => config.GetText(null!));
            Assert.Fails(Status.ErrorArgument, "zero character", () => World.FromToml("levels = 1\0levels = 2", 1));
            Assert.Throws<EncoderFallbackException>("", () => config.Set("preset", "\uD800"));
        }
    }
}

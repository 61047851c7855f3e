using System;

namespace Everdelve.Tests
{
    internal static class VersionTests
    {
        public static void TheAssemblyHasTheLibrarysVersion() => Assert.Equal(Library.Version, typeof(Library).Assembly.GetName().Version.ToString(3));
    }

    /// <summary>Run by name, against other-version.c.</summary>
    internal static class OtherVersion
    {
        public static void EveryWayInRefusesIt()
        {
            Func<object>[] ways =
            {
                () => new Config(), Library.ReadBlobMasks, () => Config.ReadParameters(), () => World.Load(default),
                () => World.LoadFile("a.save"), () => new WfcTileset(), () => new WfcConstraints(), () => WfcRules.FromXml(""),
                () => WfcRules.FromToml(""), () => WfcRules.FromText(""), () => WfcRules.FromSample(default, 0),
            };
            foreach (Func<object> way in ways)
            {
                Assert.Throws<EverdelveException>("the native library is 987.6.5", () => way());
            }
        }
    }
}

#nullable enable
using UnityEditor;

namespace Everdelve.Unity.Editor
{
    /// <summary>The editor never unloads a native plugin, so whatever an assembly reload forgets would leak.</summary>
    internal static class ReloadCleanup
    {
        [InitializeOnLoadMethod]
        private static void Register() => AssemblyReloadEvents.beforeAssemblyReload += Library.DisposeAll;
    }
}

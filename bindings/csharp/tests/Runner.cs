using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Everdelve.Tests
{
    /// <summary>Usage, in the project's root: CULTURE [SUFFIX]. Runs the public methods of each class named *SUFFIX.</summary>
    internal static class Runner
    {
        private static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = new CultureInfo(arguments[0]);
            string suffix = arguments.ElementAtOrDefault(1) ?? "Tests";
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith(suffix, StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} passed, where one half is {0.5}");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}

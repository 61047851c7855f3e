#nullable enable
using System;

namespace Everdelve
{
    /// <summary>What the library cannot check for itself.</summary>
    internal static class Arguments
    {
        /// <summary>For numbers that the library takes unsigned, where -1 would pass as a very large one.</summary>
        internal static int NotNegative(int value, string name) =>
            value >= 0 ? value : throw new EverdelveException(Status.ErrorArgument, $"{name} is negative");

        internal static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        /// <summary>An array for a grid. It is empty for an absurd size, which the library then refuses by name.</summary>
        internal static T[] Grid<T>(int width, int height, int depth = 1) =>
            (double)width * height * depth is > 0 and <= Limits.MaxArea ? new T[width * height * depth] : Array.Empty<T>();
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Everdelve.Tests
{
    internal static class Assert
    {
        internal static void True(bool condition, string what = "it is false", [CallerLineNumber] int line = 0)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"line {line}: {what}");
            }
        }

        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, got {actual}", line);

        internal static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual, [CallerLineNumber] int line = 0) =>
            True(expected.SequenceEqual(actual), "the lists differ", line);

        internal static T Throws<T>(string words, Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            T? caught = null;
            try
            {
                action();
            }
            catch (T error)
            {
                caught = error;
            }
            True(caught?.Message.Contains(words, StringComparison.Ordinal) ?? false, $"expected \"{words}\", got \"{caught?.Message}\"", line);
            return caught!;
        }

        internal static void Fails(Status status, string words, Action action, [CallerLineNumber] int line = 0) =>
            Equal(status, Throws<EverdelveException>(words, action, line).Status, line);

        /// <summary>Once it has warmed up, <paramref name="action"/> allocates nothing.</summary>
        internal static void NoGarbage(Action action, [CallerLineNumber] int line = 0)
        {
            action();
            Equal(0, Allocated(action), line);
        }

        internal static long Allocated(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 20; i++)
            {
                action();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        /// <summary>The tiles of an area, row by row.</summary>
        internal static IEnumerable<Point> Tiles(this Area area) =>
            from y in Enumerable.Range(area.Y, area.Height) from x in Enumerable.Range(area.X, area.Width) select new Point(x, y);
    }
}

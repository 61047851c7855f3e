#nullable enable
using System;

namespace Everdelve
{
    public partial struct Point : IEquatable<Point>
    {
        /// <summary>A position. y grows downwards.</summary>
        public Point(int x, int y) => (X, Y) = (x, y);

        /// <summary>Whether both coordinates are equal.</summary>
        public static bool operator ==(Point left, Point right) => left.Equals(right);

        /// <summary>Whether a coordinate differs.</summary>
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        /// <summary>Allows <c>var (x, y) = point</c>.</summary>
        public readonly void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public readonly bool Equals(Point other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>An exact position or a direction, in tiles. y grows downwards.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <summary>The tile that holds it.</summary>
        public readonly Point Tile => new((int)Math.Floor(X), (int)Math.Floor(Y));

        /// <summary>The middle of a tile.</summary>
        public static Vec2 CentreOf(Point tile) => new(tile.X + 0.5, tile.Y + 0.5);

        /// <summary>Whether both coordinates are equal.</summary>
        public static bool operator ==(Vec2 left, Vec2 right) => left.Equals(right);

        /// <summary>Whether a coordinate differs.</summary>
        public static bool operator !=(Vec2 left, Vec2 right) => !left.Equals(right);

        /// <summary>Allows <c>var (x, y) = position</c>.</summary>
        public readonly void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Area : IEquatable<Area>
    {
        /// <summary>A rectangle of tiles, from its top left one.</summary>
        public Area(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>Whether all four numbers are equal.</summary>
        public static bool operator ==(Area left, Area right) => left.Equals(right);

        /// <summary>Whether a number differs.</summary>
        public static bool operator !=(Area left, Area right) => !left.Equals(right);

        /// <summary>Whether it holds a tile.</summary>
        public readonly bool Contains(Point tile) =>
            tile.X >= X && tile.Y >= Y && (long)tile.X - X < Width && (long)tile.Y - Y < Height;

        /// <summary>Where a tile that it holds lies in a row-major buffer.</summary>
        public readonly int IndexOf(Point tile) => (tile.Y - Y) * Width + (tile.X - X);

        /// <inheritdoc/>
        public readonly bool Equals(Area other) => X == other.X && Y == other.Y && Width == other.Width && Height == other.Height;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Area other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Width, Height);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Width}x{Height} at ({X}, {Y})");
    }
}

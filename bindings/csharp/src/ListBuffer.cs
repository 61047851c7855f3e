#nullable enable
using System;
using System.Buffers;

namespace Everdelve
{
    internal unsafe delegate Status ListCall<T, TArguments>(TArguments arguments, T* items, int capacity, int* count)
        where T : unmanaged;

    /// <summary>
    /// Room for lists of unknown length, which grows as needed. A call that is given one makes no garbage, and its
    /// result lasts until the buffer's next use. Give each thread its own.
    /// </summary>
    public sealed unsafe class ListBuffer<T> where T : unmanaged
    {
        private const int ScratchBytes = 256 << 10;
        private readonly T[]? scratch;

        /// <summary>Starts with room for 4 KiB of items.</summary>
        public ListBuffer() : this(4096 / sizeof(T)) { }

        /// <summary>Starts with room for <paramref name="capacity"/> items. A call that outgrows them runs twice.</summary>
        // Never empty, because the library takes an empty buffer as a request for the count alone.
        public ListBuffer(int capacity) => Items = new T[Math.Max(capacity, 1)];

        private ListBuffer(T[] rented) => Items = scratch = rented;

        internal T[] Items { get; private set; }

        /// <summary>For one call that was given no buffer: pooled room, ample so that the call seldom runs twice.</summary>
        internal static ListBuffer<T> Scratch() => new(ArrayPool<T>.Shared.Rent(ScratchBytes / sizeof(T)));

        /// <summary>Repeats a call until its list fits: another thread may lengthen it in between.</summary>
        internal static ArraySegment<T> Read<TArguments>(ListBuffer<T>? buffer, TArguments arguments, ListCall<T, TArguments> call)
        {
            buffer ??= Scratch();
            int count = 0;
            Status status;
            do
            {
                fixed (T* items = buffer.Items) status = call(arguments, items, buffer.Items.Length, &count);
            }
            while (buffer.Outgrown(status, count));
            Library.Check(status);
            return buffer.Finish(count);
        }

        /// <summary>Ends a call. A result in pooled room is copied out of it.</summary>
        internal ArraySegment<T> Finish(int count)
        {
            T[] items = Items == scratch ? Items.AsSpan(0, count).ToArray() : Items;
            if (scratch != null)
            {
                ArrayPool<T>.Shared.Return(scratch);
            }
            return new(items, 0, count);
        }

        /// <summary>If a call found it too short, makes room for the count and the zero that ends a text, and says so.</summary>
        internal bool Outgrown(Status status, int count)
        {
            if (status != Status.ErrorBuffer || (uint)count < Items.Length)
            {
                return false;
            }
            Items = new T[Math.Max((uint)count + 1L, Items.Length * 3L / 2)];
            return true;
        }
    }
}

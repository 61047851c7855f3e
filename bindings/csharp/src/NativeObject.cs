#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Everdelve
{
    /// <summary>
    /// Something that the native library holds. Any thread may use or dispose it: calls that have begun finish, and
    /// later ones throw <see cref="ObjectDisposedException"/>.
    /// </summary>
    /// <remarks>The library checks every handle itself, so a SafeHandle's counting would only cost time.</remarks>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject() => Library.CheckVersion();

        /// <summary>Frees the native memory, if <see cref="Dispose"/> was forgotten.</summary>
        ~NativeObject() => Library.Release(Id);

        /// <summary>The number in its C handle, to share it with native code of your own.</summary>
        public ulong Id { get; private set; }

        /// <summary>Frees the native memory. A second call does nothing.</summary>
        public void Dispose()
        {
            Library.Release(Id);
            GC.SuppressFinalize(this);
        }

        /// <summary>Throws on an error. Wrapped round a call, it also holds off the finaliser until that returns.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Status Check(Status status)
        {
            GC.KeepAlive(this);
            return status < 0 ? throw Library.Failure(status) : status;
        }

        private protected void Own(ulong id, Func<ulong, Status> destroy)
        {
            Id = id;
            Library.Track(id, destroy);
        }

        private protected ArraySegment<T> List<T, TArguments>(ListBuffer<T>? buffer, TArguments arguments, ListCall<T, TArguments> call)
            where T : unmanaged
        {
            ArraySegment<T> list = ListBuffer<T>.Read(buffer, arguments, call);
            GC.KeepAlive(this);
            return list;
        }
    }
}

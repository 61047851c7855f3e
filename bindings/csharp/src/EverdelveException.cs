#nullable enable
using System;

namespace Everdelve
{
    /// <summary>An error of the native library, with its message. The call has changed nothing.</summary>
    public sealed class EverdelveException : Exception
    {
        internal EverdelveException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of error.</summary>
        public Status Status { get; }
    }
}

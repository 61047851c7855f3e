#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Everdelve
{
    /// <summary>Text on its way into and out of the library.</summary>
    internal static unsafe class Utf8
    {
        private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

        /// <summary>Adds the closing zero. Null stays null, for the library to accept or refuse.</summary>
        internal static byte[]? Encode(string? text)
        {
            if (text is null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new EverdelveException(Status.ErrorArgument, "the text holds a zero character: was it UTF-16, read as UTF-8?");
            }
            return Strict.GetBytes(text + '\0');
        }

        internal static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        internal static string Decode(ArraySegment<byte> text) => Strict.GetString(text);
    }
}

using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Everdelve.Unity.Editor")]

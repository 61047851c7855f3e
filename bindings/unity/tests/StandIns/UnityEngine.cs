// The members of Unity's scripting API that the package uses, with just enough behaviour to run it.
// What is internal serves the tests, and is not Unity's.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal static readonly HashSet<Object> Alive = new();

        private static int count;

        // The editor fills an unassigned field with an object whose id is 0.
        internal int Id = ++count;

        public Object() => Alive.Add(this);

        public string name { get; set; }

        public static bool operator ==(Object a, Object b) => a is null || b is null ? !Alive.Contains(a ?? b) : a.Id == b.Id;
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => Id;

        public HideFlags hideFlags { get; set; }

        public static void Destroy(Object obj) =>
            DestroyImmediate(Application.isPlaying ? obj : throw new InvalidOperationException("Destroy may not be called from edit mode"));

        public static void DestroyImmediate(Object obj)
        {
            Alive.Remove(obj);
            if (obj is not GameObject owner) return;
            owner.Components.ForEach(DestroyImmediate);
            owner.transform.Children.ForEach(child => DestroyImmediate(child.Owner));
        }

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object
        {
            var copy = new GameObject(original.name);
            copy.transform.SetParent(parent, false);
            (copy.transform.position, copy.transform.rotation) = (position, rotation);
            return copy as T;
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());

        public Transform transform { get; }
        public int layer { get; set; }

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.Owner = this;
            Components.Add(component);
            return component;
        }

        public bool TryGetComponent<T>(out T component) => (component = Components.OfType<T>().FirstOrDefault()) != null;

        internal void Send(string message) => Components.ForEach(each => each.Method(message)?.Invoke());
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Owner;
        public Transform transform => Owner.transform;

        public T GetComponent<T>() => Owner.Components.OfType<T>().FirstOrDefault();

        internal Action Method(string name) =>
            (Action)GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic)?.CreateDelegate(typeof(Action), this);
    }

    public class Debug
    {
        internal static readonly List<object> Logged = new(), Warned = new();

        public static void Log(object message) => Logged.Add(message);
        public static void LogWarning(object message) => Warned.Add(message);
    }

    public class Behaviour : Component { public bool enabled { get; set; } = true; }
    public class MonoBehaviour : Behaviour { }
    public class Application { public static bool isPlaying { get; internal set; } = true; }
    public enum HideFlags { None = 0, HideAndDontSave = 61 }
    public class Renderer : Component { public int sortingOrder { get; set; } }
    public class Time { public static float deltaTime => 0.25f; }
    public sealed class Texture2D : Object { public static Texture2D whiteTexture { get; } = new(); }

    // Every parent stands at the origin, unturned.
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; } = new(1, 1, 1);

        public void SetParent(Transform parent, bool worldPositionStays) => parent.Children.Add(this);
    }

    public class PhysicsShapeGroup2D
    {
        internal readonly List<(Vector2 Centre, Vector2 Size)> Boxes = new();

        public void Clear() => Boxes.Clear();

        public int AddBox(Vector2 center, Vector2 size, float angle = 0, float edgeRadius = 0)
        {
            Boxes.Add((center, size));
            return Boxes.Count - 1;
        }
    }

    public sealed class CustomCollider2D : Behaviour
    {
        internal (Vector2 Centre, Vector2 Size)[] Boxes;

        public void SetCustomShapes(PhysicsShapeGroup2D physicsShapeGroup) => Boxes = physicsShapeGroup.Boxes.ToArray();
        public void ClearCustomShapes() => Boxes = Array.Empty<(Vector2, Vector2)>();
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main { get; } = new GameObject("Main Camera").AddComponent<Camera>();
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
    }

    public sealed class Sprite : Object
    {
        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new();
    }

    public sealed class SpriteRenderer : Renderer
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
    }

    public class GridLayout : Behaviour
    {
        public Vector3 CellToLocalInterpolated(Vector3 cellPosition) => cellPosition;
        public Vector3 LocalToWorld(Vector3 localPosition) => localPosition;
        public Vector3Int WorldToCell(Vector3 worldPosition) => new((int)MathF.Floor(worldPosition.x), (int)MathF.Floor(worldPosition.y), 0);
    }

    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
    }

    // Turns about z alone, anticlockwise.
    public struct Quaternion
    {
        internal float Degrees;
        public static Quaternion Euler(float x, float y, float z) => new() { Degrees = z };
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Euler(0, 0, lhs.Degrees + rhs.Degrees);
    }

    public struct Color
    {
        public float r, g, b;
        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);
        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public struct BoundsInt
    {
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ) =>
            (position, size) = (new(xMin, yMin, zMin), new(sizeX, sizeY, sizeZ));
        public Vector3Int position { get; set; }
        public Vector3Int size { get; set; }
    }

    [AttributeUsage(AttributeTargets.Field)] public sealed class SerializeField : Attribute { }
    [AttributeUsage(AttributeTargets.Field)] public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    [AttributeUsage(AttributeTargets.Field)] public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    [AttributeUsage(AttributeTargets.Field)] public sealed class TextAreaAttribute : Attribute { public TextAreaAttribute(int minLines, int maxLines) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class DisallowMultipleComponent : Attribute { }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public sealed class TilemapRenderer : Renderer { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public Sprite sprite { get; set; }
        public Color color { get; set; }
        public ColliderType colliderType { get; set; }
    }

    public sealed class Tilemap : GridLayout
    {
        internal readonly Dictionary<(int X, int Y), TileBase> Cells = new();
        internal int Writes;

        public Vector3 GetCellCenterWorld(Vector3Int position) => new(position.x + 0.5f, position.y + 0.5f, 0);

        public void ClearAllTiles() => Cells.Clear();

        public void SetTile(Vector3Int position, TileBase tile)
        {
            Writes++;
            Cells.Remove((position.x, position.y));
            if (tile != null) Cells.Add((position.x, position.y), tile);
        }

        public void SetTilesBlock(BoundsInt position, TileBase[] tileArray)
        {
            (Vector3Int least, Vector3Int size) = (position.position, position.size);
            if (tileArray.Length != size.x * size.y * size.z) throw new ArgumentException("The bounds size must match the array size.");
            for (int i = 0; i < tileArray.Length; i++) SetTile(new(least.x + i % size.x, least.y + i / size.x, 0), tileArray[i]);
        }
    }
}

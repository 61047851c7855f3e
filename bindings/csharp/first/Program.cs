using Everdelve;

using World world = World.FromToml("preset = 'bsp'", seed: 1);
Area area = world.GetLevelBounds(0)!.Value;
char[] map = world.ReadTiles(0, area).Select(tile => " #.,_+#"[(int)tile]).ToArray();

Point exit = world.ReadObjects(0, area).First(found => found.Kind == ObjectKind.Exit).Position;
foreach (Point step in world.FindPath(new PathQuery(0, world.GetStart(0)!.Value, exit)).Points)
{
    map[area.IndexOf(step)] = '*';
}
for (int y = 0; y < area.Height; y++)
{
    Console.WriteLine(map, y * area.Width, area.Width);
}

using UnrealBuildTool;

public class Everdelve : ModuleRules
{
	public Everdelve(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "Engine", "EverdelveLibrary" });
		PrivateDependencyModuleNames.Add("Projects");
	}
}

// Stand-ins for UnrealBuildTool, and a run of the plugin's build rules on an assembled plugin that
// holds the Linux and Windows libraries. The argument is its third-party module's folder.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnrealBuildTool;

namespace UnrealBuildTool
{
	public enum UnrealTargetPlatform { Win64, Mac, Linux, LinuxArm64 }

	public class ReadOnlyTargetRules
	{
		public UnrealTargetPlatform Platform;
	}

	public class BuildException : Exception
	{
		public BuildException(string Format, params object[] Arguments) : base(string.Format(Format, Arguments)) { }
	}

	public class ModuleRules
	{
		public enum ModuleType { CPlusPlus, External }
		public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }

		public ModuleRules(ReadOnlyTargetRules Target) { }

		public string ModuleDirectory => Environment.GetCommandLineArgs()[1];
		public ModuleType Type;
		public PCHUsageMode PCHUsage;
		public List<string> PublicDependencyModuleNames = new List<string>();
		public List<string> PrivateDependencyModuleNames = new List<string>();
		public List<string> PublicIncludePaths = new List<string>();
		public List<string> PublicAdditionalLibraries = new List<string>();
		public List<string> PublicDelayLoadDLLs = new List<string>();
		public List<string> RuntimeDependencies = new List<string>();
	}
}

static class BuildRulesTests
{
	static ModuleRules RulesFor(UnrealTargetPlatform Platform) =>
		new EverdelveLibrary(new ReadOnlyTargetRules { Platform = Platform });

	static void Expect(bool bHolds, string Claim)
	{
		if (!bHolds) throw new Exception("expected that " + Claim);
	}

	static void Main()
	{
		ModuleRules Linux = RulesFor(UnrealTargetPlatform.Linux), Windows = RulesFor(UnrealTargetPlatform.Win64);
		foreach (ModuleRules Rules in new[] { Linux, Windows, RulesFor(UnrealTargetPlatform.LinuxArm64) })
		{
			Expect(File.Exists(Rules.PublicAdditionalLibraries.Single()), "the linked library is there");
			Expect(File.Exists(Rules.RuntimeDependencies.Single()), "the staged library is there");
			Expect(File.Exists(Rules.PublicIncludePaths.Single() + "/everdelve.hpp"), "the wrapper is there");
		}
		Expect(Windows.PublicDelayLoadDLLs.Single() == "everdelve.dll", "Windows delays the load");
		try
		{
			RulesFor(UnrealTargetPlatform.Mac);
			Expect(false, "a missing library stops the build");
		}
		catch (BuildException Error)
		{
			Console.WriteLine("Unreal build rules: passed, and without a library they say: " + Error.Message);
		}
	}
}

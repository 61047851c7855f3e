#include "EverdelveModule.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY_STATIC(LogEverdelve, Log, All);

static evd::Status GEverdelveStatus(EVD_ERROR_IO, "the Everdelve library is not loaded");

class FEverdelveModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
#if PLATFORM_WINDOWS
		// It stays loaded until the process ends, since worlds may be collected after the module stops.
		const FString Path = IPluginManager::Get().FindPlugin(TEXT("Everdelve"))->GetBaseDir() /
		                     TEXT("Source/ThirdParty/EverdelveLibrary/Win64/everdelve.dll");
		if (FPlatformProcess::GetDllHandle(*Path) == nullptr)
		{
			UE_LOG(LogEverdelve, Error, TEXT("Cannot load %s"), *Path);
			return;
		}
#endif
		GEverdelveStatus = evd::check_version();
		FString Message;
		Everdelve::Succeeded(GEverdelveStatus, Message);
	}
};

IMPLEMENT_MODULE(FEverdelveModule, Everdelve)

const evd::Status& Everdelve::LibraryStatus()
{
	return GEverdelveStatus;
}

bool Everdelve::Succeeded(const evd::Status& Status, FString& OutError)
{
	OutError = UTF8_TO_TCHAR(Status.message().c_str());
	if (Status.failed())
	{
		UE_LOG(LogEverdelve, Error, TEXT("%s"), *OutError);
	}
	return static_cast<bool>(Status);
}

evd::Result<evd::Config> Everdelve::CreateConfig(const FString& Toml, const TArray<FString>& Additions)
{
	if (!LibraryStatus())
	{
		return LibraryStatus();
	}
	// The library takes empty text for the defaults, but here it is more likely a file that was not packaged.
	const std::string IsEmpty =
	    " is empty. If it comes from a file, add its folder to Additional Non-Asset Directories to Package";
	if (Toml.TrimStart().IsEmpty())
	{
		return evd::Status(EVD_ERROR_CONFIG, "the config" + IsEmpty + ". For the defaults, write preset = \"endless\"");
	}
	evd::Result<evd::Config> Config = evd::Config::create(TCHAR_TO_UTF8(*Toml));
	if (!Config)
	{
		return evd::Status(Config);
	}
	int32 Index = 0;
	for (const FString& Addition : Additions)
	{
		const std::string Name = "addition " + std::to_string(Index++);
		if (Addition.TrimStart().IsEmpty())
		{
			return evd::Status(EVD_ERROR_CONFIG, Name + IsEmpty);
		}
		if (const evd::Status Added = Config->add_toml(TCHAR_TO_UTF8(*Addition)); !Added)
		{
			return evd::Status(Added.code(), Name + ": " + Added.message());
		}
	}
	return Config;
}

evd::Result<evd::World> Everdelve::CreateWorld(const FString& Toml, const TArray<FString>& Additions, int64 Seed)
{
	const evd::Result<evd::Config> Config = CreateConfig(Toml, Additions);
	return Config ? evd::World::create(*Config, static_cast<uint64_t>(Seed)) : evd::Result<evd::World>(Config);
}

#include "EverdelveSubsystem.h"

#include "EverdelveModule.h"

bool UEverdelveSubsystem::CreateWorld(const FString& Toml, int64 Seed)
{
	return CreateWorldWithAdditions(Toml, {}, Seed);
}

bool UEverdelveSubsystem::CreateWorldWithAdditions(const FString& Toml, const TArray<FString>& Additions, int64 Seed)
{
	return Adopt(Everdelve::CreateWorld(Toml, Additions, Seed));
}

bool UEverdelveSubsystem::SaveWorld(TArray<uint8>& Bytes)
{
	evd::List<uint8_t> Save;
	bool bSaved = HasWorld() && Take(Native.save(), Save);
	if (Save.size() > INT32_MAX)
	{
		bSaved = Succeeded({EVD_ERROR_LIMIT, "the save is too large for an array: use save_file in C++"});
		Save.clear();
	}
	Bytes = TArray<uint8>(Save.data(), static_cast<int32>(Save.size()));
	return bSaved;
}

bool UEverdelveSubsystem::LoadWorld(const TArray<uint8>& Bytes)
{
	return Succeeded(Everdelve::LibraryStatus()) &&
	       Adopt(evd::World::load({Bytes.GetData(), static_cast<size_t>(Bytes.Num())}));
}

bool UEverdelveSubsystem::PatchWorld(const FString& Toml, const TArray<FString>& Additions, int32 FirstLevel,
                                     int32& FirstPatchedLevel)
{
	FirstPatchedLevel = 0;
	evd::Config Config;
	return HasWorld() && Take(Everdelve::CreateConfig(Toml, Additions), Config) &&
	       Take(Native.patch(Config, FirstLevel), FirstPatchedLevel);
}

void UEverdelveSubsystem::Deinitialize()
{
	Native = evd::World();
	Super::Deinitialize();
}

bool UEverdelveSubsystem::HasWorld()
{
	return Native || Succeeded({EVD_ERROR_HANDLE, "there is no world: call Create World or Load World first"});
}

bool UEverdelveSubsystem::Succeeded(const evd::Status& Status)
{
	return Everdelve::Succeeded(Status, LastError);
}

bool UEverdelveSubsystem::Adopt(evd::Result<evd::World> Created)
{
	if (Created)
	{
		Native = MoveTemp(*Created);
	}
	return Succeeded(Created);
}

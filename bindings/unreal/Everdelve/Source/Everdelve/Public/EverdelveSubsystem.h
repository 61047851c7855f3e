#pragma once

#include "CoreMinimal.h"
#include "EverdelveWorld.h"
#include "Subsystems/GameInstanceSubsystem.h"

#include "EverdelveSubsystem.generated.h"

/** Holds the game's Everdelve world across maps. Each node gives true on success. */
UCLASS()
class EVERDELVE_API UEverdelveSubsystem : public UGameInstanceSubsystem, public IEverdelveWorld
{
	GENERATED_BODY()

public:
	/** The library's message if the latest node failed. It also goes to the log. */
	UPROPERTY(BlueprintReadOnly, Category = "Everdelve")
	FString LastError;

	/** Replaces the world. Toml is a config, such as preset = "bsp", never empty. After an error, the old world stays.
	 */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool CreateWorld(const FString& Toml, int64 Seed);

	/** The same, with further TOML, such as rooms or mods, which is added to the config in order. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool CreateWorldWithAdditions(const FString& Toml, const TArray<FString>& Additions, int64 Seed);

	/** Gives the world and all its changes as bytes, to keep in a SaveGame object. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool SaveWorld(TArray<uint8>& Bytes);

	/** Replaces the world by a saved one. After an error, the old world stays. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool LoadWorld(const TArray<uint8>& Bytes);

	/** Gives a loaded world today's config, for the levels from FirstLevel on that its save holds nothing of. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool PatchWorld(const FString& Toml, const TArray<FString>& Additions, int32 FirstLevel, int32& FirstPatchedLevel);

	/** It is empty until CreateWorld or LoadWorld succeeds. */
	virtual evd::World& GetNative() override { return Native; }

	virtual void Deinitialize() override;

private:
	virtual bool HasWorld() override;
	virtual bool Succeeded(const evd::Status& Status) override;
	bool Adopt(evd::Result<evd::World> Created);

	evd::World Native;
};

// The code of docs/unreal.md.
#pragma once

struct FTestGameInstance
{
	UEverdelveSubsystem Subsystem;

	template <class T>
	T* GetSubsystem()
	{
		return &Subsystem;
	}
};

inline void TheManualsCodeRuns()
{
	FTestGameInstance Game;
	const auto GetGameInstance = [&] { return &Game; };
	EXPECT(Game.Subsystem.CreateWorld(TEXT("preset = 'blank'"), 1));

	evd::World& Dungeon = GetGameInstance()->GetSubsystem<UEverdelveSubsystem>()->GetNative();
	const auto Visible = *Dungeon.read_field_of_view(0, {10, 12}, 8);
	EXPECT(Visible.at({18, 12}) == 1 && Visible.at({18, 13}) == 0);
}

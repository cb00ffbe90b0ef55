#include "core/file_names.h"

#include "core/output.h"
#include "support/support.h"

namespace orogen {
namespace {

std::string_view on_windows(std::string_view name) { return fault_of_name(name, NameRules::windows).value_or("fine"); }

TEST(FileNames, ThatLeadOutOfAFolderOnWindowsAreRefused) {
  for (const char* name : {"C:x", "c:/x", R"(C:\x)", "/x", R"(\x)", R"(\\server\share\x)", R"(\\?\C:\x)", R"(..\x)",
                           "../x", R"(a\..\..\x)", R"(a/./..\../x)"})
    EXPECT_EQ(on_windows(name), "leads outside the folder") << name;
}

TEST(FileNames, OfWindowsDevicesAreRefused) {
  for (const char* name : {"CON", "nul.txt", "Aux .tar.gz", R"(units\COM1.blp)", "lpt9/x", "CONOUT$", "com²"})
    EXPECT_THAT(on_windows(name), testing::HasSubstr("device")) << name;
}

TEST(FileNames, ThatWindowsWouldTakeForOthersAreRefused) {
  for (const char* name : {"war3map.j.", "x ", ".. /x", "a./b", "..."})
    EXPECT_THAT(on_windows(name), testing::HasSubstr("a dot or a space")) << name;
  for (const char* name : {"war3map.j:stream", "a/C:x", "x?", "*", "a\tb", "a|b"})
    EXPECT_THAT(on_windows(name), testing::HasSubstr("character")) << name;
}

TEST(FileNames, ThatOnlyLookOddAreFine) {
  for (const char* name :
       {"console.txt", "com10", "com", ".hidden", "..x", R"(Карты\мой остров.w3x)", "a/../b", "x.con"})
    EXPECT_EQ(on_windows(name), "fine") << name;
}

TEST(FileNames, ElsewhereNeedOnlyStayInside) {
  for (const char* name : {"C:x", R"(..\x)", "CON", "x."}) EXPECT_FALSE(fault_of_name(name, NameRules::posix)) << name;
  for (const char* name : {"/x", "../x", "a/../../x", "", "a/.."})
    EXPECT_TRUE(fault_of_name(name, NameRules::posix)) << name;
}

TEST(FileNames, AreCheckedByAnOutputFolder) {
  const test::ScratchFolder scratch;
  const OutputFolder folder(scratch / "map", OutputFolder::Use::own);
  EXPECT_THAT(test::error_of([&] { folder.write("a/../../x", as_bytes("x")); }), testing::HasSubstr("leads outside"));
  EXPECT_THAT(test::error_of([&] { folder.remove("/x"); }), testing::HasSubstr("leads outside"));
}

}  // namespace
}  // namespace orogen

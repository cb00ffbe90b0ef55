#include "vfs/mpq.h"

#include "core/parallel.h"
#include "support/support.h"

namespace orogen::test {
namespace {

std::vector<NewMember> three_mpq_members() {
  return {{"Folder/First.txt", to_bytes("first")}, {"empty", {}}, {"big.bin", Bytes(100000, 7)}};
}

std::multiset<Bytes> mpq_contents(const Archive& archive, const GamePath& except) {
  std::multiset<Bytes> contents;
  for (const ArchiveEntry& entry : archive.list({})) {
    if (entry.name[0] != '(' && GamePath(entry.name) != except) contents.insert(*archive.read(entry.name));
  }
  return contents;
}

TEST(Mpq, ReadsBackWhatWasWrittenOnAnyThreadAndKeepsTheCaseOfNames) {
  const ScratchFolder folder;
  write_mpq(folder / "a.mpq", {}, three_mpq_members());
  EXPECT_TRUE(is_mpq(folder / "a.mpq"));
  const ArchiveRef archive = open_mpq(read_file(folder / "a.mpq"), "nested");
  parallel_for(30, [&](size_t i) {
    const NewMember member = three_mpq_members()[i % 3];
    EXPECT_EQ(archive->read(member.name), member.bytes);
  });
  EXPECT_FALSE(archive->read("absent"));
  ASSERT_EQ(archive->list("folder").size(), 1U);
  EXPECT_EQ(archive->list("folder")[0].name, "Folder\\First.txt");
}

TEST(Mpq, SameInputGivesSameBytes) {
  const ScratchFolder folder;
  for (const char* name : {"a.mpq", "b.mpq"}) write_mpq(folder / name, {}, three_mpq_members());
  EXPECT_EQ(read_file(folder / "a.mpq"), read_file(folder / "b.mpq"));
}

TEST(Mpq, UpdatesKeepThePrefixGrowTheTableAndReuseSpace) {
  const ScratchFolder folder;
  const Path path = folder / "a.w3x";
  write_mpq(path, {}, three_mpq_members(), as_bytes("HM3W"));
  std::vector<NewMember> more{{"FOLDER\\first.TXT", to_bytes("second")}};
  for (int i = 0; i < 100; ++i) more.push_back({std::to_string(i), to_bytes("x")});
  write_mpq(path, path, more);
  const size_t size = read_file(path).size();
  write_mpq(path, path, more);
  EXPECT_LE(read_file(path).size(), size + 16);
  EXPECT_EQ(as_text(read_file_head(path, 4)), "HM3W");
  const ArchiveRef archive = open_mpq(path);
  EXPECT_EQ(archive->read("folder/first.txt"), to_bytes("second"));
  EXPECT_EQ(archive->read("big.bin"), Bytes(100000, 7));
  EXPECT_EQ(archive->list({}).size(), 104U);
}

TEST(Mpq, NamesAForeignFile) {
  EXPECT_THAT(error_of([] { open_mpq(Bytes(2000, 1), "junk.mpq"); }),
              HasSubstr("junk.mpq: cannot be opened as an MPQ"));
}

TEST(Mpq, RealMapsKeepEveryOtherMemberOrAreRefusedAsProtected) {
  SKIP_WITHOUT_CORPUS();
  const ScratchFolder folder;
  const std::vector<NewMember> change{{"war3map.w3e", to_bytes("new")}};
  for (const char* name : {"no_listfile.w3x", "imploded.w3x", "beta_turtle_rock.w3x", "ponds.w3x"}) {
    const Path base = corpus() / "wc3/maps" / name;
    write_mpq(folder / name, base, change);
    const ArchiveRef written = open_mpq(folder / name);
    EXPECT_EQ(written->read("war3map.w3e"), to_bytes("new")) << name;
    EXPECT_TRUE(mpq_contents(*written, "war3map.w3e") == mpq_contents(*open_mpq(base), "war3map.w3e")) << name;
  }
  EXPECT_THAT(error_of([&] { write_mpq(folder / "out", corpus() / "wc3/maps/jurassic_park.w3x", change); }),
              HasSubstr("protected"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST(Mpq, ReadsWorldOfWarcraftArchives) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name : {"vanilla-standard.mpq", "wotlk-standard.mpq"}) {
    const ArchiveRef archive = open_mpq(corpus() / "wow/mpq" / name);
    EXPECT_GT(archive->list({}).size(), 2U);
    for (const ArchiveEntry& entry : archive->list({})) EXPECT_EQ(archive->read(entry.name).value().size(), entry.size);
  }
}

TEST(Mpq, AHeaderThatClaimsTheImpossibleIsRefused) {
  const ScratchFolder folder;
  write_mpq(folder / "a.mpq", {}, three_mpq_members());
  for (const auto& [offset, claim] : {std::pair(14, "sectors of 2^40 bytes"), {27, "names in"}}) {
    Bytes bytes = read_file(folder / "a.mpq");
    bytes[offset] = 31;
    EXPECT_THAT(error_of([&] { open_mpq(bytes, "a.mpq"); }), HasSubstr(claim));
  }
}

TEST(Mpq, AMadeUpNameCannotBePacked) {
  const ScratchFolder folder;
  EXPECT_THAT(error_of([&] { write_mpq(folder / "a.mpq", {}, std::vector<NewMember>{{"File00000001.xxx", {1}}}); }),
              HasSubstr("File00000001.xxx stands for a member of unknown name"));
}

}  // namespace
}  // namespace orogen::test

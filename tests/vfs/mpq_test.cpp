#include "vfs/mpq.h"

#include "core/output.h"
#include "core/parallel.h"
#include "support/support.h"
#include "vfs/mpq_cipher.h"
#include "vfs/storm_archives.h"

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

TEST(Mpq, ReadsEveryWayOfStoringInEveryVersion) {
  const ScratchFolder folder;
  for (DWORD version = 0; version < 4; ++version) {
    const ArchiveRef archive = open_mpq(storm_archive(folder / "a.mpq", version, ways_of_storing()), "a.mpq");
    EXPECT_EQ(archive->list({}).size(), ways_of_storing().size() + 1);
    for (const StoredAs& way : ways_of_storing()) EXPECT_EQ(archive->read(way.name), sample_member()) << way.name;
  }
}

TEST(Mpq, TheKeyOfAnUnnamedMemberFollowsFromItsSectors) {
  const ScratchFolder folder;
  constexpr DWORD secret = MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY;
  const std::vector<StoredAs> members{{"a", secret | MPQ_FILE_COMPRESS}, {"b", secret}};
  const ArchiveRef archive = open_mpq(storm_archive(folder / "a.mpq", 0, members, false), "a.mpq");
  ASSERT_EQ(archive->list({}).size(), 2U);
  EXPECT_EQ(archive->read(archive->list({})[0].name), sample_member());
  EXPECT_THAT(error_of([&] { (void)archive->read(archive->list({})[1].name); }), HasSubstr("its name is unknown"));
}

// A map of one member, "a", and the tricks that keep editors out of one while the game still plays it.
class ProtectedMpq : public testing::Test {
 protected:
  uint32_t word(size_t offset) { return Reader(bytes, "a.w3x").at(offset, 4).u32(); }
  void set_word(size_t offset, uint32_t value) { std::memcpy(&bytes.at(offset), &value, sizeof value); }
  // `field` is the header's offset of the table's place.
  void edit_table(size_t field, const std::function<void(size_t start)>& edit) {
    const std::span table = std::span(bytes).subspan(word(field), size_t{16} * word(field + 8));
    const uint32_t key = mpq::hash(field == 16 ? "(hash table)" : "(block table)", mpq::Hash::key);
    mpq::decipher(table, key);
    edit(word(field));
    mpq::encipher(table, key);
  }
  std::optional<Bytes> member() { return open_mpq(bytes, "a.w3x")->read("a"); }

  ScratchFolder folder;
  Bytes bytes = storm_archive(folder / "a.w3x", 0, {{"a", MPQ_FILE_COMPRESS}});
};

TEST_F(ProtectedMpq, JunkInTheHeaderAndTheFlags) {
  edit_table(20, [&](size_t start) { set_word(start + 12, word(start + 12) | 0x01100000); });
  set_word(4, 0x504F7856);
  set_word(8, 7);
  set_word(12, 0x77000003);
  for (const size_t count : {24, 28}) set_word(count, word(count) | 0xA0000000);
  EXPECT_EQ(member(), sample_member());
}

TEST_F(ProtectedMpq, TablesLongerThanTheFileAreReadButNotRewritten) {
  for (const size_t count : {28, 24}) {
    set_word(count, 0x08000000);
    EXPECT_EQ(member(), sample_member());
    write_file(folder / "a.w3x", bytes);
    EXPECT_THAT(error_of([&] { write_mpq(folder / "b.w3x", folder / "a.w3x", three_mpq_members()); }),
                HasSubstr("protected"));
  }
}

TEST_F(ProtectedMpq, ADecoyAndThenAHeaderThatPointsBackwards) {
  constexpr uint32_t start = 2048;
  edit_table(20, [&](size_t table) { set_word(table, word(table) - start); });
  bytes.resize(start + 32);
  std::copy_n(bytes.begin(), 32, bytes.begin() + start);
  for (const size_t place : {16, 20}) set_word(start + place, word(place) - start);
  set_word(16, 0x12345678);
  EXPECT_EQ(member(), sample_member());
}

TEST_F(ProtectedMpq, OfTwinNamesTheLastThatTheSearchReachesWins) {
  const uint32_t size = word(24);
  const auto place = [&](std::initializer_list<std::pair<uint32_t, uint32_t>> languages_and_blocks) {
    edit_table(16, [&](size_t start) {
      std::fill_n(&bytes[start], size * 16, 0xFF);
      uint32_t slot = mpq::hash("a", mpq::Hash::slot);
      for (const auto& [language, block] : languages_and_blocks) {
        const size_t at = start + size_t{16} * (slot++ % size);
        set_word(at, mpq::hash("a", mpq::Hash::first_check));
        set_word(at + 4, mpq::hash("a", mpq::Hash::second_check));
        set_word(at + 8, language);
        set_word(at + 12, block);
      }
    });
    return member();
  };
  constexpr uint32_t decoy = 1;  // The block of the list.
  EXPECT_EQ(place({{0, decoy}, {0, 0}, {0, 999}}), sample_member());
  EXPECT_EQ(place({{0, 0}, {0x407, decoy}}), sample_member());
  EXPECT_EQ(place({{0x407, 0x30000000}}), sample_member());
  EXPECT_EQ(place({{0, 0}, {0, ~0U}, {0, decoy}}), sample_member());
}

TEST_F(ProtectedMpq, AChecksumMayBeLeftOutButNotWrong) {
  constexpr size_t end_of_last_sector = 32 + 3 * 4;
  bytes[32 + word(end_of_last_sector) - 1] ^= 1;
  EXPECT_THAT(error_of([&] { member(); }), HasSubstr("damaged"));
  set_word(end_of_last_sector, word(end_of_last_sector) - 4);
  EXPECT_EQ(member(), sample_member());
}

TEST_F(ProtectedMpq, DamageIsNamed) {
  const size_t first_sector = 32 + word(32);
  bytes[first_sector + 9] ^= 1;
  EXPECT_THAT(error_of([&] { member(); }), HasSubstr("a.w3x/a at 0x20: cannot be read: its data is damaged"));
  for (int method = 0; method < 64; ++method) {  // Those above are for sound, and take any noise.
    bytes[first_sector] = static_cast<uint8_t>(method);
    EXPECT_THAT(error_of([&] { member(); }), HasSubstr("damaged")) << method;
  }
  set_word(36, 0x7000000);
  EXPECT_THAT(error_of([&] { member(); }), HasSubstr("table of sectors"));
  bytes[14] = 31;
  EXPECT_THAT(error_of([&] { member(); }), HasSubstr("sectors of 4 GiB"));
}

TEST(Mpq, DamageInAnySectorIsAnErrorOrOtherBytesOfTheSameSize) {
  const ScratchFolder folder;
  for (const StoredAs& way : ways_of_storing()) {
    const Bytes sound = storm_archive(folder / "a.mpq", 0, {{"a", way.flags, way.method}}, false);
    const size_t tables = Reader(sound, "a.mpq").at(16, 4).u32();
    for (size_t at = 32; at < std::min<size_t>(tables, 100); ++at) {
      Bytes bytes = sound;
      bytes[at] ^= at % 2 == 0 ? 0x04 : 0xA5;
      const std::string error = error_of([&] { EXPECT_EQ(open_mpq(bytes, "a.mpq")->read("a").value().size(), 1101U); });
      EXPECT_THAT(error, testing::AnyOf("(no error)", HasSubstr("cannot be read"))) << way.name << " at " << at;
    }
  }
}

TEST(Mpq, AMadeUpNameCannotBePacked) {
  const ScratchFolder folder;
  EXPECT_THAT(error_of([&] { write_mpq(folder / "a.mpq", {}, std::vector<NewMember>{{"File00000001.xxx", {1}}}); }),
              HasSubstr("File00000001.xxx stands for a member of unknown name"));
}

}  // namespace
}  // namespace orogen::test

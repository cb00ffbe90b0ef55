// What is written is read back with StormLib too, which shares no code with the writer.
#include "vfs/packing.h"

#include <sys/resource.h>

#include "support/support.h"
#include "vfs/mpq.h"
#include "vfs/mpq_tables.h"
#include "vfs/storm_archives.h"
#include "vfs/zip.h"

namespace orogen::test {
namespace {

constexpr DWORD least_storm_sector = 1024;  // It writes smaller ones, but does not open them.

// Empty if StormLib cannot read it, or finds that it does not match its attributes.
std::optional<Bytes> read_by_storm(const Path& path, const std::string& name) {
  HANDLE archive = nullptr;
  HANDLE member = nullptr;
  if (!SFileOpenArchive(path.c_str(), 0, MPQ_OPEN_READ_ONLY, &archive)) return std::nullopt;
  std::optional<Bytes> bytes;
  if (SFileOpenFileEx(archive, name.c_str(), 0, &member)) {
    bytes.emplace(SFileGetFileSize(member, nullptr));
    DWORD count = 0;
    if (!bytes->empty() && !SFileReadFile(member, bytes->data(), bytes->size(), &count, nullptr)) bytes.reset();
    SFileCloseFile(member);
  }
  if ((SFileVerifyFile(archive, name.c_str(), SFILE_VERIFY_ALL) & VERIFY_FILE_ERROR_MASK) != 0) bytes.reset();
  SFileCloseArchive(archive);
  return bytes;
}

Bytes noise_bytes(size_t size, uint32_t seed) {
  Bytes bytes(size);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>((seed = seed * 1664525 + 1013904223) >> 24);
  return bytes;
}

TEST(Packing, StormLibReadsANewArchive) {
  const ScratchFolder folder;
  std::vector<NewMember> members{
      {"Dir\\noise", noise_bytes(9000, 1)}, {"even", Bytes(8192, 3)}, {"one", {1}}, {"none", {}}};
  for (int i = 0; i < 40; ++i) members.push_back({std::to_string(i), Bytes(i, 5)});
  write_mpq(folder / "a.w3x", {}, members, as_bytes("HM3W"));
  for (const NewMember& member : members)
    EXPECT_EQ(read_by_storm(folder / "a.w3x", member.name), member.bytes) << member.name;
}

TEST(Packing, EveryWayOfStoringSurvivesAChangeInEveryVersionWithOrWithoutNames) {
  const ScratchFolder folder;
  const Path path = folder / "a.mpq";
  for (DWORD variant = 0; variant < 8; ++variant) {
    std::vector<StoredAs> ways = ways_of_storing();
    ways.push_back({"pinned", MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY});
    storm_archive(path, variant / 2, ways, variant % 2 == 0, least_storm_sector);
    // StormLib does not read back all that it writes.
    const std::optional<Bytes> huffman = read_by_storm(path, "huffman");
    write_mpq(path, path, std::vector<NewMember>{{"STORED", noise_bytes(3000, 2)}}, {},
              std::array{std::string("zlib")});
    EXPECT_EQ(read_by_storm(path, "stored"), noise_bytes(3000, 2)) << variant;
    EXPECT_FALSE(open_mpq(path)->contains("zlib"));
    EXPECT_EQ(open_mpq(path)->read("huffman"), sample_member());
    for (const StoredAs& way : std::span(ways).subspan(2)) {
      EXPECT_EQ(read_by_storm(path, way.name), way.name == "huffman" ? huffman : sample_member())
          << way.name << " in " << variant;
    }
  }
}

TEST(Packing, WhatIsReplacedLeavesNoHole) {
  const ScratchFolder folder;
  const Path path = folder / "a.w3x";
  write_mpq(path, {}, std::vector<NewMember>{{"first", noise_bytes(20000, 1)}, {"last", {1}}});
  const size_t size = read_file(path).size();
  write_mpq(path, path, std::vector<NewMember>{{"first", noise_bytes(20010, 2)}});
  EXPECT_EQ(read_file(path).size(), size + 10);
}

TEST(Packing, ADamagedListIsWrittenAnew) {
  const ScratchFolder folder;
  const Path path = folder / "a.w3x";
  Bytes bytes = storm_archive(path, 0, {{"war3map.j", MPQ_FILE_COMPRESS}, {"own.txt", MPQ_FILE_COMPRESS}}, true,
                              least_storm_sector);
  const mpq::Tables tables(ByteSource(bytes, "a.w3x"));
  std::fill_n(&bytes.at(tables.block(tables.find("(listfile)").value()).offset), 12, 0x5A);
  write_file(path, bytes);
  write_mpq(path, path, std::vector<NewMember>{{"war3map.w3e", {1}}});
  EXPECT_EQ(read_by_storm(path, "(listfile)"), to_bytes("war3map.j\r\nwar3map.w3e\r\n"));
  EXPECT_EQ(read_by_storm(path, "own.txt"), sample_member());
}

TEST(Packing, AttributesFollowTheMembers) {
  SKIP_WITHOUT_CORPUS();
  const ScratchFolder folder;
  int with_attributes = 0;
  for (const char* name : {"ponds.w3x", "justice.w3x", "tiny_hills_32.w3x", "roc_blank_32.w3m"}) {
    const Path base = corpus() / "wc3/maps" / name;
    write_mpq(folder / name, base, std::vector<NewMember>{{"war3map.w3e", {1, 2}}, {"new", {3}}});
    with_attributes += open_mpq(folder / name)->contains("(attributes)") ? 1 : 0;
    EXPECT_EQ(read_by_storm(folder / name, "war3map.w3e"), Bytes({1, 2})) << name;
    EXPECT_EQ(read_by_storm(folder / name, "war3map.w3i"), open_mpq(base)->read("war3map.w3i")) << name;
  }
  EXPECT_GT(with_attributes, 0);
}

TEST(Packing, MembersAreReadOnlyShortlyBeforeTheyAreStored) {
  std::atomic<size_t> read = 0;
  const std::vector<PendingMember> members(2000, {"a", 1 << 20, [&] { return Bytes(++read % 2); }});
  size_t most_ahead = 0;
  double progress = 0;
  Report report;
  report.on_progress = [&](std::string_view, double done) { progress = done; };
  pack_in_batches(
      members, std::identity(),
      [&](size_t index, const PackedBytes&) { most_ahead = std::max(most_ahead, read - index); }, report);
  EXPECT_LT(most_ahead, members.size() / 2);
  EXPECT_EQ(progress, 1);
}

TEST(Packing, MoreArchivesCanBeMountedThanFilesCanBeOpen) {
  const ScratchFolder folder;
  write_zip(folder / "a.pk3", {}, std::vector<NewMember>{{"a", {7}}});
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit few{256, usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &few);
  std::vector<ArchiveRef> archives(400);
  EXPECT_NO_THROW(std::ranges::generate(archives, [&] { return open_zip(folder / "a.pk3"); }));
  setrlimit(RLIMIT_NOFILE, &usual);
  for (const ArchiveRef& archive : archives) ASSERT_EQ(archive ? archive->read("a") : std::nullopt, Bytes{7});
}

TEST(Packing, LinksInAZipAreFollowedAndKept) {
  const ScratchFolder folder;
  Bytes bytes = encode_zip(
      std::vector<NewMember>{{"a/link", to_bytes("../b/Real")}, {"a/loop", to_bytes("loop")}, {"b/real", {9}}});
  size_t entry = 0;
  for (int i = 0; i < 2; ++i) {
    entry = as_text(bytes).find("PK\1\2", entry + 1);
    bytes.at(entry + 41) = 0xA1;  // The high byte of its mode.
  }
  write_file(folder / "a.pk3", bytes);
  write_zip(folder / "a.pk3", folder / "a.pk3", std::vector<NewMember>{{"more", {1}}});
  EXPECT_EQ(open_zip(folder / "a.pk3")->read("a/link"), Bytes{9});
  EXPECT_THAT(error_of([&] { (void)open_zip(folder / "a.pk3")->read("a/loop"); }), HasSubstr("circle"));
}

}  // namespace
}  // namespace orogen::test

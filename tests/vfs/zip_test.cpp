#include "vfs/zip.h"

#include "support/support.h"

namespace orogen::test {

TEST(Zip, ReadsBackWhatWasWrittenInAnyCase) {
  const std::vector<NewMember> members{{"Maps\\A.bsp", Bytes(5000, 7)}, {"tiny", {1}}, {"empty", {}}, {"größe", {2}}};
  const ArchiveRef zip = open_zip(encode_zip(members), "a.pk3");
  for (const NewMember& member : members) EXPECT_EQ(zip->read(member.name), member.bytes) << member.name;
  ASSERT_EQ(zip->list("maps").size(), 1U);
  EXPECT_EQ(zip->list("maps")[0].name, "Maps/A.bsp");
  EXPECT_FALSE(zip->read("absent"));
}

TEST(Zip, ReplacesInPlaceAndKeepsTheRest) {
  const ScratchFolder folder;
  write_zip(folder / "a.pk3", {}, std::vector<NewMember>{{"one", Bytes(99, 1)}, {"two", Bytes(99, 2)}});
  write_zip(folder / "a.pk3", folder / "a.pk3", std::vector<NewMember>{{"new", {4}}, {"ONE", {3}}});
  EXPECT_EQ(read_file(folder / "a.pk3"),
            encode_zip(std::vector<NewMember>{{"ONE", {3}}, {"two", Bytes(99, 2)}, {"new", {4}}}));
}

TEST(Zip, RefusesDamageAndHugeMembers) {
  const Bytes good = encode_zip(std::vector<NewMember>{{"a", Bytes(5000, 7)}});
  Bytes damaged = good;
  damaged[35] ^= 0x55;
  EXPECT_THAT(error_of([&] { (void)open_zip(damaged, "x.pk3")->read("a"); }),
              HasSubstr("x.pk3/a: the member is damaged"));
  Bytes huge = good;
  huge[as_text(good).rfind("PK\1\2") + 27] = 0x70;
  EXPECT_THAT(error_of([&] { (void)open_zip(huge, "x.pk3")->read("a"); }), HasSubstr("limit of 1 GiB"));
  EXPECT_THAT(error_of([&] { open_zip(Bytes(good.begin(), good.end() - 30), "x.pk3"); }), HasSubstr("cut short"));
}

}  // namespace orogen::test

#include "exchange/write_heights.h"

#include <spng.h>

#include "core/output.h"
#include "core/parallel.h"
#include "exchange/companion.h"
#include "exchange/tiff.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

using RowSink = std::function<void(std::span<float>)>;

void stream_rows(const TerrainSource& terrain, Sketch& sketch, Report& report, const RowSink& sink) {
  const GridSize cells = terrain.cells();
  const size_t width = cells.width + 1;
  std::vector<float> band(width * (block_cells + 1));
  for (int top = cells.height; top > 0;) {
    const int bottom = (top - 1) / block_cells * block_cells;
    const std::vector<GridWindow> blocks = blocks_of({0, bottom, {cells.width, top - bottom}});
    parallel_for(blocks.size(), [&](size_t i) {
      const Terrain part = terrain.sample(blocks[i], report);
      for (int y = 0; y <= part.cells.height; ++y) {
        std::copy_n(&part.heights[part.index(0, y)], part.cells.width + (i + 1 == blocks.size() ? 1 : 0),
                    &band[y * width + blocks[i].x]);
      }
    });
    for (int y = top == cells.height ? top : top - 1; y >= bottom; --y) {
      const std::span row(&band[(y - bottom) * width], width);
      sketch.add_row(row);
      sink(row);
    }
    top = bottom;
    report.progress("Writing heights", 1 - static_cast<double>(top) / cells.height);
  }
}

void to_levels(std::span<const float> heights, const HeightScale& scale, std::vector<uint16_t>& levels) {
  levels.clear();
  for (const float height : heights) {
    const double share = std::clamp((height - scale.black) / (scale.white - scale.black), 0.0, 1.0);
    levels.push_back(static_cast<uint16_t>(std::lround(share * UINT16_MAX)));
  }
}

template <class T>
ByteView bytes_of(std::span<T> values) {
  return {reinterpret_cast<const uint8_t*>(values.data()), values.size_bytes()};
}

void write_png_heights(const TerrainSource& terrain, OutputFile& file, const HeightScale& scale, Sketch& sketch,
                       Report& report) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  const auto check = [](int status) {
    if (status != 0 && status != SPNG_EOI) fail(ErrorCode::io, "the PNG encoder failed: {}", spng_strerror(status));
  };
  Bytes pending;  // A failing write throws, which it must not do through the C library.
  const auto collect = [](spng_ctx*, void* user, void* data, size_t size) {
    auto& bytes = *static_cast<Bytes*>(user);
    bytes.insert(bytes.end(), static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
    return 0;
  };
  check(spng_set_png_stream(png.get(), collect, &pending));
  spng_ihdr header{static_cast<uint32_t>(scale.cells.width + 1), static_cast<uint32_t>(scale.cells.height + 1), 16,
                   SPNG_COLOR_TYPE_GRAYSCALE};
  check(spng_set_ihdr(png.get(), &header));
  std::string json = encode_scale(scale);
  spng_text text{.keyword = "orogen-height-scale", .type = SPNG_TEXT, .length = json.size(), .text = json.data()};
  check(spng_set_text(png.get(), &text, 1));
  check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
  check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
  check(spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
  std::vector<uint16_t> levels;
  stream_rows(terrain, sketch, report, [&](std::span<float> row) {
    to_levels(row, scale, levels);
    check(spng_encode_row(png.get(), levels.data(), levels.size() * 2));
    file.write(pending);
    pending.clear();
  });
}

}  // namespace

bool is_height_output(const Path& path) {
  constexpr std::array extensions{".png", ".r16", ".r32", ".tif", ".tiff"};
  return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

void write_heights(const TerrainSource& terrain, const Path& path, HeightScale scale, Report& report) {
  scale.cells = terrain.cells();
  if (scale.white - scale.black < 1e-6) {  // Level ground becomes mid-grey, with room to paint both ways.
    scale.black -= 16;
    scale.white += 16;
  }
  scale.id = text_digest(encode_scale(scale));
  Sketch sketch(scale);
  OutputFolder folder(fs::absolute(path).parent_path(), OutputFolder::Use::shared);
  const std::string extension = extension_of(path);
  if (extension.starts_with(".tif")) {
    TiffWriter tiff(folder.stage(path.filename()), scale);
    stream_rows(terrain, sketch, report, [&](std::span<float> row) { tiff.write_row(row); });
    tiff.finish();
  } else {
    OutputFile file(folder.stage(path.filename()));
    if (extension == ".png") {
      write_png_heights(terrain, file, scale, sketch, report);
    } else {
      const bool has_levels = extension == ".r16" || extension == ".raw";
      std::vector<uint16_t> levels;
      stream_rows(terrain, sketch, report, [&](std::span<float> row) {
        if (has_levels) to_levels(row, scale, levels);
        file.write(has_levels ? bytes_of(std::span(levels)) : bytes_of(row));
      });
    }
    file.commit();
  }
  scale.sketch = sketch.text();
  folder.write(scale_path(path.filename()), as_bytes(encode_scale(scale)));
  folder.commit();
}

}  // namespace orogen

#include "exchange/exr.h"

#include <openexr.h>

#include "core/text.h"
#include "image/image.h"

namespace orogen {
namespace {

// Lower is better. A channel may belong to a layer, as in "ViewLayer.Combined.R".
size_t channel_rank(std::string_view name) {
  constexpr std::array liked{"height", "y", "v", "r", "g", "b", "z"};
  const std::string own = to_lower(name.substr(name.rfind('.') + 1));
  return own == "a" ? liked.size() + 1 : std::ranges::find(liked, own) - liked.begin();
}

class ExrReader {
 public:
  ExrReader(ByteView bytes, const std::string& name) : bytes_(bytes), name_(name) {}
  ExrReader(const ExrReader&) = delete;
  ExrReader& operator=(const ExrReader&) = delete;
  ~ExrReader() {
    if (file_ != nullptr) exr_decoding_destroy(file_, &decoder_);
    exr_finish(&file_);
  }

  Elevation read() {
    open();
    exr_storage_t storage{};
    exr_compression_t compression{};
    exr_attr_box2i_t window{};
    check(exr_get_storage(file_, 0, &storage));
    check(exr_get_compression(file_, 0, &compression));
    check(exr_get_data_window(file_, 0, &window));
    if (storage > EXR_STORAGE_TILED || compression >= EXR_COMPRESSION_DWAA) {
      fail(ErrorCode::unsupported, "{}: deep and DWA-packed OpenEXR is not read; save it with ZIP or PIZ, or as TIFF",
           name_);
    }
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    check_image_size(width, height, name_);
    result_ = {static_cast<int>(width), static_cast<int>(height)};
    result_.unit = "metres";
    choose_channel();

    glm::ivec2 block(width, 0);
    check(storage == EXR_STORAGE_TILED ? exr_get_tile_sizes(file_, 0, 0, 0, &block.x, &block.y)
                                       : exr_get_scanlines_per_chunk(file_, 0, &block.y));
    check_image_size(block.x, block.y, name_);
    for (int top = 0; top < height; top += block.y) {
      for (int left = 0; left < width; left += block.x) {
        exr_chunk_info_t chunk{};
        check(storage == EXR_STORAGE_TILED
                  ? exr_read_tile_chunk_info(file_, 0, left / block.x, top / block.y, 0, 0, &chunk)
                  : exr_read_scanline_chunk_info(file_, 0, window.min.y + top, &chunk));
        read_chunk(chunk, {left, top}, block.y);
      }
    }
    return std::move(result_);
  }

 private:
  void check(exr_result_t result) const {
    if (result != EXR_ERR_SUCCESS)
      fail(ErrorCode::bad_file, "{}: damaged OpenEXR: {}", name_, exr_get_default_error_message(result));
  }

  void open() {
    exr_context_initializer_t setup{};
    setup.size = sizeof setup;
    setup.user_data = &bytes_;
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    setup.size_fn = [](exr_const_context_t, void* user) {
      return static_cast<int64_t>(static_cast<ByteView*>(user)->size());
    };
    setup.read_fn = [](exr_const_context_t, void* user, void* out, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t) {
      const ByteView all = *static_cast<ByteView*>(user);
      const ByteView rest = all.subspan(std::min<uint64_t>(offset, all.size()));
      const size_t count = std::min<uint64_t>(size, rest.size());
      std::copy_n(rest.begin(), count, static_cast<uint8_t*>(out));
      return static_cast<int64_t>(count);
    };
    setup.max_image_width = setup.max_image_height = setup.max_tile_width = setup.max_tile_height = 1 << 16;
    check(exr_start_read(&file_, "exr", &setup));
  }

  void choose_channel() {
    const exr_attr_chlist_t* list = nullptr;
    check(exr_get_channels(file_, 0, &list));
    const std::span channels(list->entries, list->num_channels);
    const auto best =
        std::ranges::min_element(channels, {}, [](const auto& one) { return channel_rank(one.name.str); });
    const auto is_whole = [](const auto& one) { return one.x_sampling == 1 && one.y_sampling == 1; };
    if (best == channels.end() || !std::ranges::all_of(channels, is_whole))
      fail(ErrorCode::unsupported, "{}: OpenEXR with thinned colour is not read; save it as RGB or grey, or as TIFF",
           name_);
    channel_ = best - channels.begin();
  }

  void read_chunk(const exr_chunk_info_t& chunk, glm::ivec2 corner, int rows) {
    constexpr uint64_t max_packing_ratio = 20000;
    if (chunk.unpacked_size > max_member_size || chunk.unpacked_size / max_packing_ratio > chunk.packed_size ||
        (chunk.compression == EXR_COMPRESSION_NONE && chunk.unpacked_size != chunk.packed_size))
      check(EXR_ERR_CORRUPT_CHUNK);
    check(decoder_.channels == nullptr ? exr_decoding_initialize(file_, 0, &chunk, &decoder_)
                                       : exr_decoding_update(file_, 0, &chunk, &decoder_));
    // The library's quick paths take every channel to be wanted.
    const size_t area = static_cast<size_t>(chunk.width) * chunk.height;
    planes_.resize(area * decoder_.channel_count);
    for (int i = 0; i < decoder_.channel_count; ++i) {
      exr_coding_channel_info_t& channel = decoder_.channels[i];
      channel.decode_to_ptr = reinterpret_cast<uint8_t*>(planes_.data() + area * i);
      channel.user_data_type = EXR_PIXEL_FLOAT;
      channel.user_bytes_per_element = sizeof(float);
      channel.user_pixel_stride = sizeof(float);
      channel.user_line_stride = chunk.width * static_cast<int32_t>(sizeof(float));
    }
    check(exr_decoding_choose_default_routines(file_, 0, &decoder_));
    check(exr_decoding_run(file_, 0, &decoder_));

    const int bottom = std::min(corner.y + rows, result_.height);
    result_.samples.resize(static_cast<size_t>(bottom) * result_.width);
    for (int y = 0; y < std::min(chunk.height, bottom - corner.y); ++y) {
      std::copy_n(&planes_[area * channel_ + static_cast<size_t>(y) * chunk.width],
                  std::min(chunk.width, result_.width - corner.x),
                  &result_.samples[static_cast<size_t>(corner.y + y) * result_.width + corner.x]);
    }
  }

  ByteView bytes_;
  const std::string& name_;
  exr_context_t file_ = nullptr;
  exr_decode_pipeline_t decoder_{};
  size_t channel_ = 0;
  std::vector<float> planes_;
  Elevation result_;
};

}  // namespace

Elevation decode_exr(ByteView bytes, const std::string& name) { return ExrReader(bytes, name).read(); }

}  // namespace orogen

import CZlib
import VitrineAssets
import VitrineSystem

extension ArraySlice<UInt8> {
  /// As much of the first `size` bytes as can be inflated from a deflate stream, which is bare or wrapped as gzip.
  ///
  /// - Returns: The bytes, and whether the stream ended with them. The end of a gzip stream has its checksum.
  func inflated(size: Int, isGzip: Bool) -> (bytes: [UInt8], isWhole: Bool) {
    var status = Z_DATA_ERROR
    let bytes = [UInt8](unsafeUninitializedCapacity: size) { output, count in
      withUnsafeBufferPointer { input in
        var stream = z_stream()
        withUnsafeMutablePointer(to: &stream) { stream in
          // This is zlib's way to choose the wrapping.
          let bits = isGzip ? MAX_WBITS + 16 : -MAX_WBITS
          guard inflateInit2_(stream, bits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else { return }
          defer { inflateEnd(stream) }
          stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
          stream.pointee.avail_in = uInt(input.count)
          stream.pointee.next_out = output.baseAddress
          stream.pointee.avail_out = uInt(size)
          status = inflate(stream, Z_FINISH)
          count = Int(stream.pointee.total_out)
        }
      }
    }
    return (bytes, status == Z_STREAM_END)
  }
}

extension ArtworkFormat {
  /// Other artwork in gzip's wrapping, as in an `.svgz` file.
  static var gzip: ArtworkFormat {
    let signature: [UInt8] = [0x1F, 0x8B]
    func isGzip(_ bytes: [UInt8]) -> Bool { bytes.starts(with: signature) }
    return ArtworkFormat(matches: isGzip) { bytes, source throws(AssetError) in
      // The file's last four bytes give the unpacked size, unless it is damaged. One more than the limit shows which.
      let limit = SVGLimits.size
      let stated = bytes.integer(at: bytes.count - 4, size: 4, isBigEndian: false) ?? 0
      let (contents, isWhole) = bytes[...].inflated(
        size: (0...limit).contains(stated) ? stated : limit + 1, isGzip: true)
      guard contents.count <= limit else {
        throw source.error("Unpacked, it is over the limit of \(describeSize(limit))")
      }
      guard isWhole else { throw source.error("The gzip file is damaged") }
      guard !isGzip(contents), let format = ArtworkFormat(of: contents) else {
        throw source.error("This is a gzip file, and not one of an SVG or a Lottie animation")
      }
      return try format.read(contents, source)
    }
  }
}

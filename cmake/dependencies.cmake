# What a program that links Throng needs. Both the build and the installed package read this list,
# and each defines `throng_find` to fail in its own way.

throng_find(Threads)
throng_find(CAF 0.17...<0.18)
throng_find(EXPAT)
throng_find(fmt)
throng_find(Httplib)
throng_find(OpenSSL 3)
throng_find(PNG)
throng_find(Protobuf)
throng_find(RE2)
throng_find(tomlplusplus)
throng_find(xxHash)
throng_find(ZLIB)
throng_find(Zstd)

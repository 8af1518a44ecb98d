# R8 reads this from the jar. Commons Compress names the libraries of two methods of compression that assets never use.
-dontwarn com.github.luben.zstd.**
-dontwarn org.tukaani.xz.**

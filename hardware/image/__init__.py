"""`make image`: builds the SD card image and the update file. The files that go onto it are in systemd/image/."""

"""What is kept on the disk, and how what an earlier release kept is brought up to date."""

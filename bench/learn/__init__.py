"""Whether one correction teaches the team a convention, and what that costs other work."""

"""What the explorers share: checks of users' data, panels, lettering and handles."""

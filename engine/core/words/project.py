"""Words for the project file."""

REFUSALS: dict[str, str] = {
    "not-a-project": "{file} is not an EduFair project, or its beginning has been lost. Choose a file whose name ends "
    "in .edufair, or copy a backup out of the folder “{backups}” and open the copy.",
    "project-newer": "{file} was saved by a newer version of EduFair, and has not been changed. Install the newer "
    "version to open it.",
    "project-damaged": "{file} is damaged, and has not been changed. Copy the latest backup out of the folder "
    "“{backups}”, under a new name, and open the copy.",
    "project-in-use": "{file} is already open, in another EduFair window or on another computer. Close it there, and "
    "try again.",
    "project-is-backup": "{file} is a backup, and must stay as it is. Copy it to another folder, and open the copy.",
    "project-not-saved": "The change could not be saved in {file}, which is as it was before. The disk may be full, "
    "or the file or its folder may be read-only. Make room or move the file, and try again.",
    "wrong-passphrase": "That is neither the passphrase nor the recovery key of {file}. Check Caps Lock and try again. "
    "If the passphrase is forgotten, type the printed recovery key in its place.",
    "empty-passphrase": "The passphrase is empty. Choose one of several words that others will not guess.",
    "project-not-encrypted": "{file} was made without a passphrase, so there is none to give or change. If you did "
    "give it one, this is not your file: use a backup.",
    "project-no-data": "{file} holds no imported data. Import the files first.",
    "project-no-run": "{file} holds no results. Make a list first.",
    "project-no-such-run": "{file} has no run {run}. Its log shows the runs that it has.",
    "stored-corrected": "The project keeps {file} as it was read and corrected, so that cannot be changed. Undo this "
    "change, or remove the table and add the original file again.",
    "decision-reason": "A student can only be added to the list or taken off it with a reason. Write one.",
    "no-such-school": "These results have no school called “{school}”. They have: {schools}.",
    "no-schools": "The files name no school. Give a column the role “school”, and make the list again.",
    "erase-no-student": "No student in {file} is known as “{student}”, so nothing was erased. Give the id exactly as "
    "the lists show it or, if the files have no ids, the full name.",
    "erase-which-student": "Several students in {file} are known as “{student}”, so nothing was erased. Give the id "
    "with the number that the lists show after it, or every part of the id with “ | ” between them.",
    "erase-no-year": "{file} holds no school year “{year}”, so nothing was erased. It holds {years}.",
    "erase-no-demographics": "{file} holds no demographic columns, so nothing was erased.",
    "erase-unfinished": "The erasure is saved, but traces may remain in {file} or in the folder “{backups}”. Make room "
    "on the disk and close any program that is using them. EduFair finishes when the project is next opened.",
}
WARNINGS: dict[str, str] = {
    "no-backup": "The project is saved, but no backup could be written in the folder “{backups}”. The disk may be "
    "full, or the folder may be read-only.",
    "old-passphrase": "The old passphrase still opens the backups in the folder “{backups}”. Allow writing in that "
    "folder, and open the project again.",
    "erase-unfinished": REFUSALS["erase-unfinished"],
    "erased-since": "Some data has been erased since this list was made. The scores, the list and its AUC are as "
    "they were issued; the check’s counts and the audit leave out what was erased.",
    "decisions-unmatched": "Students who were added to the list or taken off it, but are not in this roster: "
    "{students:,}. Those decisions are kept, and change nothing here.",
}
NOTES: dict[str, str] = {
    "decided": "Staff have changed this list. Students added: {added:,}. Students taken off: {removed:,}. The check on "
    "past students is of the list without these changes.",
}

// Suggest the browser's own time zone for a new course.
document.getElementById("zone").value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
